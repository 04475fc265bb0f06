{
  const domNode = document.getElementById("reference");
  SwaggerUIBundle({
    domNode,
    url: domNode.dataset.schema,
    deepLinking: true,
    // The default sends the schema's address to an outside validator.
    validatorUrl: null,
    // Lets "Try it out" write with the browser's login.
    requestInterceptor(request) {
      request.headers["X-CSRFToken"] = domNode.dataset.csrf;
      return request;
    },
  });
}
