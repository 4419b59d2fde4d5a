from tests.season.league import today

__all__ = ["today"]
