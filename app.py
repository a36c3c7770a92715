"""`app` is for any WSGI server, and `python app.py` serves it."""

from cribbage_assist.cli import main
from cribbage_assist.web import create_app

app = create_app()

if __name__ == "__main__":
    raise SystemExit(main())
