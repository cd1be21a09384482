// node bytecode.mjs RUNTIME FOLDER PLATFORM: compiles the Python in each zip file there, in place.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, folder, platform] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const lockFileContents = { info: JSON.parse(platform), packages: {} };
const python = await loadPyodide({ indexURL: runtime, lockFileContents });

const compileArchive = python.runPython(`
import marshal, site, warnings
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNCHECKED = MAGIC_NUMBER + bytes([1]) + bytes(11)  # the header of PEP 552
warnings.simplefilter("ignore")

def compile_archive(archive):
    home = "/lib/python314.zip" if archive == "stdlib" else site.getsitepackages()[0]
    with ZipFile("source.zip") as source, ZipFile("compiled.zip", "w") as compiled:
        for name in source.namelist():
            files = {name: source.read(name)}
            if name.endswith(".py"):
                level = 2 if name.startswith("plotly/graph_objs/") else 0  # 2 drops the docstrings
                code = compile(files[name], f"{home}/{name}", "exec", optimize=level)
                if archive == "explorer":  # the rulebook quotes the rules' source
                    files[cache_from_source(name)] = UNCHECKED + marshal.dumps(code)
                else:
                    files = {name + "c": UNCHECKED + marshal.dumps(code)}
            for name, content in files.items():
                compiled.writestr(ZipInfo(name), content, ZIP_DEFLATED)

compile_archive
`);

for (const name of readdirSync(folder)) {
  python.FS.writeFile("source.zip", readFileSync(`${folder}/${name}`));
  compileArchive(name);
  writeFileSync(`${folder}/${name}`, python.FS.readFile("compiled.zip"));
}
