"""The pocket edition: this same app, run by Pyodide in a service worker, from static files."""
