"""What lets a phone keep the app: the manifest, the service worker, and the pocket edition's page."""
