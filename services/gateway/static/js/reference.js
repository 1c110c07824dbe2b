import { PAGE_HEADERS } from "./api.js";

window.SwaggerUIBundle({
  dom_id: "#reference",
  url: "/openapi.json",
  validatorUrl: null, // by default it would show our address to swagger.io
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, ...PAGE_HEADERS } }),
});
