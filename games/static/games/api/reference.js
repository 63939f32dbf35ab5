const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.schema,
  deepLinking: true,
  defaultModelsExpandDepth: -1,
  // Its default is a service on another host.
  validatorUrl: null,
  // Lets a logged-in player try a route without a token.
  requestInterceptor(request) {
    if (request.method === "POST") request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
