"""The routes, by area. Each area has an `api` router for REST and a `site` router for pages."""
