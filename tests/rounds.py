"""How many rounds a seeded test plays."""

is_quick = False  # conftest.py sets this from `--quick`, before any test is collected.


def rounds(full, *, quick):
    """`quick` under `pytest --quick`, and otherwise `full`.

    The quick rounds face the same assertions. A test that asserts a share needs enough rounds to measure it.
    """
    return quick if is_quick else full
