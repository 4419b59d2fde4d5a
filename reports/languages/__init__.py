"""The players' languages: a gettext catalogue for each, and Babel for its dates, numbers and lists."""
