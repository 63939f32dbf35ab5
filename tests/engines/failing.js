// One error of each kind. It is a file, because browsers hide some errors of a driver's scripts.
setTimeout(() => { throw new Error("thrown") });
Promise.reject(new Error("rejected"));
console.error("logged");
document.head.append(Object.assign(document.createElement("script"), { text: "'forbidden'" }));
document.body.append(Object.assign(new Image(), { src: "/gone.png" }));
