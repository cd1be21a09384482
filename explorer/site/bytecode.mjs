// node bytecode.mjs RUNTIME ARCHIVE PLATFORM NAME: compiles the Python in a zip file, in place.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, archive, platform, name] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const lockFileContents = { info: JSON.parse(platform), packages: {} };
const python = await loadPyodide({ indexURL: runtime, lockFileContents });

python.FS.writeFile("source.zip", readFileSync(archive));
python.globals.set("archive", name);
python.runPython(`
import marshal, site, warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED = MAGIC_NUMBER + bytes([1]) + bytes(11)  # the header of PEP 552
home = site.getsitepackages()[0] if archive else "/lib/python314.zip"
warnings.simplefilter("ignore")

with ZipFile("source.zip") as source, ZipFile("compiled.zip", "w") as compiled:
    for name in source.namelist():
        files = {name: source.read(name)}
        if name.endswith(".py"):
            code = compile(files[name], f"{home}/{name}", "exec", dont_inherit=True)
            if archive == "explorer":  # the rulebook quotes the rules' source
                files[cache_from_source(name)] = UNCHECKED + marshal.dumps(code)
            else:
                files = {name + "c": UNCHECKED + marshal.dumps(code)}
        for name, content in files.items():
            compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED)
`);
writeFileSync(archive, python.FS.readFile("compiled.zip"));
