// Runs beside Python. Each file operation waits for the page, and the history has hundreds of
// files. So the page answers a folder's listing with all that may be asked next: see site.js.
(FS) => {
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
};
