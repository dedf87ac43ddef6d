"""What a browser may do with our answers."""

from flask import Response, request

from zhangfa.web.config import Config

_OFFICE_CDNS = "https://appsforoffice.microsoft.com https://ajax.aspnetcdn.com"
# Word on the web shows the pane in a frame, inside SharePoint's or OneDrive's.
_OFFICE_SITES = (
    "https://*.officeapps.live.com https://onedrive.live.com https://*.office.com https://*.office365.com "
    "https://*.cloud.microsoft https://*.sharepoint.com"
)
_POLICY = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}


def with_headers(config: Config, response: Response) -> Response:
    policy = _POLICY
    if request.endpoint == "pages.taskpane":
        policy = _POLICY | {
            "script-src": "'self'" if config.office_js else f"'self' {_OFFICE_CDNS}",
            "style-src": "'self' 'unsafe-inline'",
            "frame-ancestors": _OFFICE_SITES,
        }
    response.headers["Content-Security-Policy"] = "; ".join(map(" ".join, policy.items()))
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Cache-Control"] = _caching(response)
    return response


def _caching(response: Response) -> str:
    if request.blueprint != "pages":
        return "no-store"
    # Microsoft asks that ribbon icons be cacheable. Scripts must change with the server.
    return "max-age=86400" if response.mimetype == "image/png" else "no-cache"
