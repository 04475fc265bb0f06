{
  const domNode = document.getElementById("reference");
  SwaggerUIBundle({
    domNode,
    url: domNode.dataset.schema,
    deepLinking: true,
    // The default sends the schema's address to an outside validator.
    validatorUrl: null,
    // It would put a link inside each operation's button. The address still follows what is open.
    plugins: [() => ({ components: { DeepLink: ({ text }) => text } })],
    // Some of its colours are too pale to read.
    syntaxHighlight: false,
    // Lets "Try it out" write with the browser's login.
    requestInterceptor(request) {
      request.headers["X-CSRFToken"] = domNode.dataset.csrf;
      return request;
    },
  });
}
