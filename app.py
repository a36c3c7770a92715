"""`app` is for any WSGI server, and `python app.py` serves."""

if __name__ == "__main__":
    from cribbage_assist.cli import main  # It makes its own app, from its flags, and only to serve.

    raise SystemExit(main())
else:
    from cribbage_assist.web import create_app

    app = create_app()
