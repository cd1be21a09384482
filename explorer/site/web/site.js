// Runs in each of JupyterLite's pages: shows progress, starts the app, and looks after the files.
(() => {
  const ROOT = new URL(".", document.currentScript.src);
  const APP = "explorer_app.ipynb";
  const query = new URLSearchParams(location.search);
  const isApp = query.get("path") === APP && location.pathname.includes("/notebooks/");
  const SLOW = "Still loading. If this goes on, reload the page, or try another browser.";
  const STUCK = "Python could not start. Reload the page, or try another browser.";

  const pause = () => new Promise((resolve) => setTimeout(resolve, 100));
  async function until(find) {
    while (!find()) await pause();
    return find();
  }
  const python = JSON.stringify; // a string in JSON is one in Python

  // --- Progress

  const bar = document.createElement("div");
  bar.id = "site-bar";
  bar.innerHTML = `<a href="${ROOT}index.html">Rules Explorer</a>
    <a href="${ROOT}tree/index.html" target="_blank">Your files</a>`;
  const sign = isApp ? Object.assign(document.createElement("div"), { id: "site-wait" }) : bar;
  const line = (parent) => {
    const words = parent.appendChild(document.createElement("span"));
    words.setAttribute("role", "status");
    return words;
  };
  const notice = line(bar);
  const stage = isApp ? line(sign) : notice;
  const progress = document.createElement("progress");
  let warning = "";
  let patience;

  function show(words, busy = false) {
    stage.textContent = words;
    clearTimeout(patience);
    if (busy) patience = setTimeout(show, 120_000, SLOW, true);
    busy ? sign.append(progress) : progress.remove();
    if (!busy && warning) warn(warning);
  }
  function warn(words) {
    notice.textContent = notice.title = warning = words;
    bar.classList.add("site-warning");
  }

  // --- Files. JupyterLite is pinned, so its private parts stay as they are used here.

  // Python keeps its files only if the service worker is in charge before the kernel starts.
  async function startServiceWorker() {
    const workers = navigator.serviceWorker;
    if (!workers) return;
    const url = new URL("service-worker.js?enableCache=false", ROOT);
    const settings = await (await fetch(new URL("jupyter-lite.json", ROOT))).json();
    localStorage[`${url}-version`] = settings["jupyter-config-data"].appVersion; // or it is dropped
    const registration = await workers.register(url);
    registration.active?.postMessage("claim"); // a hard reload goes round it
    for (let tries = 100; tries && workers.controller?.scriptURL !== url.href; tries--) await pause();
  }

  function mendFiles(app) {
    const { contents } = app.serviceManager;
    const id = "@jupyterlite/application-extension:service-worker-manager";
    until(() => app.pluginRegistry._plugins.get(id).service).then((manager) => {
      const processor = manager._driveContentsProcessor;
      const usual = processor.processDriveRequest.bind(processor);
      processor.processDriveRequest = (question) =>
        question.method === "survey"
          ? survey(contents, question.path)
          : usual({ ...question, path: escaped(question.path) });
      const answer = manager._onDriveMessage;
      manager._onDriveMessage = (question, requestId) =>
        answer(question, requestId).catch(() =>
          manager._broadcastChannel.postMessage({ requestId, failed: true }),
        );
    });
    const drive = contents._defaultDrive;
    // It would ask the server about every folder that a student makes.
    const listed = drive._getServerDirectory.bind(drive);
    drive._getServerDirectory = async (path) => {
      const parts = path.split("/").filter((part) => part && part !== ".");
      const name = parts.pop();
      const there = !name || (await drive._getServerDirectory(parts.join("/"))).has(name);
      return there ? listed(path) : new Map();
    };
    // It would read a saved game as JSON, and every table as UTF-8.
    const served = drive._getServerContents.bind(drive);
    drive._getServerContents = async (path, options) => {
      const model = await served(path);
      if (!options?.content || model?.type !== "file") return served(path, options);
      const bytes = new Uint8Array(await (await fetchFile(path)).arrayBuffer());
      return { ...model, format: "base64", content: base64(bytes) };
    };
  }

  const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const escaped = (path) => path.replaceAll("%", "%25");

  // A folder's names, and the answers about each file that drive.js keeps at hand.
  async function survey(contents, folder) {
    const files = (await contents.get(escaped(folder), { content: true })).content;
    const answers = {};
    for (const { name, type, size, last_modified: mtime, content, format } of files) {
      const path = `${folder}/${name}`;
      if (type !== "file") continue;
      answers[`lookup ${path}`] = { ok: true, mode: 0o100666 };
      answers[`getattr ${path}`] = { dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, size, mtime };
      if (content && format === "base64" && size < 4096) answers[`get ${path}`] = { content, format };
    }
    return { names: files.map(({ name }) => name), answers };
  }

  const fetchFile = (path) => fetch(new URL(`files/${encodeURI(path)}`, ROOT), { cache: "no-cache" });

  // A student's copy hides the site's. When that has changed, it comes back, and the copy is kept.
  async function bringUpToDate(contents, context) {
    const { path, model } = context;
    const theirs = model.getMetadata("explorer_edition");
    const response = theirs && (await fetchFile(path));
    const fresh = response?.ok && (await response.json());
    if (!fresh || fresh.metadata.explorer_edition === theirs) return;
    const day = new Date().toLocaleString("sv").replaceAll(":", ".");
    const kept = path.replace(/\.ipynb$/i, ` (mine, ${day}).ipynb`);
    await contents.save(kept, { type: "notebook", format: "json", content: model.toJSON() });
    await contents.save(path, { type: "notebook", format: "json", content: fresh });
    await context.revert();
    warn(`This notebook has been updated. Your work is in your files, as “${kept}”.`);
  }

  // On a plain http address there is no service worker, and Python works on a copy of the files.
  async function allFiles(contents, folder = "", found = {}) {
    const read = (path) => contents.get(escaped(path), { content: true });
    for (const { path, type, format, content } of (await read(folder)).content) {
      if (type === "directory") await allFiles(contents, path, found);
      else if (type === "notebook") found[path] = ""; // tallies only ask whether it is there
      else found[path] = asBase64(content ? { format, content } : await read(path));
    }
    return found;
  }

  function asBase64({ format, content }) {
    if (format === "base64") return content;
    return base64(new TextEncoder().encode(format === "json" ? JSON.stringify(content) : content));
  }

  let keeping = Promise.resolve();
  function keepChanges(contents, channel) {
    const keep = async ({ path, bytes }) => {
      if (!bytes) return contents.delete(escaped(path));
      for (const { index } of path.matchAll("/")) {
        const folder = escaped(path.slice(0, index));
        await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
      }
      await contents.save(escaped(path), { type: "file", format: "base64", content: base64(bytes) });
    };
    new BroadcastChannel(channel).onmessage = ({ data }) => {
      const lost = () => warn(`${data.path} could not be kept. Download it.`);
      keeping = keeping.then(() => keep(data)).catch(lost);
    };
  }

  // --- Notebooks

  async function prepare(app, panel, kernel) {
    show("Loading Python… The first visit takes longest.", true);
    const { contents } = app.serviceManager;
    const channel = `explorer-${Math.random()}`;
    await keeping;
    const files = navigator.serviceWorker?.controller ? {} : await allFiles(contents);
    keepChanges(contents, channel);
    const given = [panel.context.path, channel, files].map((each) => python(each));
    const code = `__import__("explorer").site.kernel.attach(${given})`;
    const { content } = await kernel.requestExecute({ code, silent: true }).done;
    if (content.status !== "ok") throw new Error(content.evalue);
    if (!isApp) return show("Python is ready. Click a cell, and press Shift+Enter to run it.");
    show("Setting up the board…", true);
    const file = query.get("open");
    const load = /\.toml$/i.test(file) ? "load_rules" : "load_game";
    const game = query.get("game") ? python(query.get("game")) : "";
    const subject = file ? `rx.${load}(${python(file)})` : game;
    const source = `import explorer as rx\n\napp = rx.explore(${subject})\napp`;
    const cells = [{ cell_type: "code", source, metadata: {} }];
    panel.model.sharedModel.setSource({ ...panel.model.toJSON(), cells });
    app.commands.execute("notebook:run-all-cells");
    await until(() => document.querySelector(".rx-app .main-svg, .jp-RenderedText"));
    show("");
    sign.remove();
  }

  async function follow(app) {
    const seen = new WeakSet();
    const isNew = (thing) => thing && !seen.has(thing) && seen.add(thing);
    for (; ; await pause()) {
      const panel = app.shell.currentWidget;
      if (!panel?.model?.cells || !panel.context.isReady) continue;
      if (isApp) Object.assign(panel.model, { readOnly: true, dirty: false }); // it is not work
      if (isApp) document.title = "Rules Explorer";
      else if (isNew(panel)) bringUpToDate(app.serviceManager.contents, panel.context);
      const kernel = panel.sessionContext.session?.kernel;
      if (!isNew(kernel)) continue;
      const start = () => prepare(app, panel, kernel).catch(fail);
      const restart = kernel.restart.bind(kernel);
      kernel.restart = () => restart().then(start); // which "Restart and run all" waits for
      start();
    }
  }

  function fail(error) {
    console.error(error);
    show(STUCK);
  }

  window.siteReady = startServiceWorker().catch(console.warn);
  document.documentElement.classList.toggle("site-app", isApp);
  addEventListener("DOMContentLoaded", async () => {
    document.body.append(...new Set([bar, sign]));
    show("Loading…", true);
    const app = await until(() => window.jupyterapp);
    mendFiles(app);
    if (!query.has("path")) show("To download a file, select it and press Download, or right-click it.");
    follow(app);
  });
})();
