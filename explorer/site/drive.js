// Runs beside Python, on its file system. site.js is the other end of both.
({
  // Each file operation waits for the page, and the history has hundreds of files. So the page
  // answers a folder's listing with all that may be asked next.
  hasten(FS) {
    const api = FS.lookupPath("/drive").node.node_ops.fs.API;
    const ask = api.request.bind(api);
    let known = {};
    api.request = (question) => {
      const { method, path } = question;
      if (!["readdir", "lookup", "getattr", "get"].includes(method)) known = {};
      if (method !== "readdir") return structuredClone(known[`${method} ${path}`]) ?? ask(question);
      const { names, answers } = ask({ method: "survey", path });
      known = answers;
      setTimeout(() => (known = {})); // when Python next rests, since other pages write too
      return names;
    };
  },

  // Without a service worker Python cannot wait for the page. Its files are then in memory, and
  // the page is told of each that is written, or gone.
  mirror(FS, channel) {
    const page = new BroadcastChannel(channel);
    const tell = (given) => {
      const { exists, object, parentPath } = FS.analyzePath(given);
      const path = `${parentPath}/${given.split("/").pop()}`;
      if (!path.startsWith("/drive/") || path.endsWith(".part")) return;
      if (exists && !FS.isFile(object.mode)) return;
      page.postMessage({ path: path.slice("/drive/".length), bytes: exists && FS.readFile(path) });
    };
    const { close, rename, unlink } = FS;
    FS.close = (stream) => (close(stream), stream.isWrite && stream.path && tell(stream.path));
    FS.rename = (from, to) => (rename(from, to), tell(to), tell(from));
    FS.unlink = (path) => (unlink(path), tell(path));
  },
});
