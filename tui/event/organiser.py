"""The organiser's screen of an event, which can be lent to a helper."""

from tui.event.screen import EventScreen
from tui.flow import Flow


class OrganiserScreen(EventScreen):
    def do_helper(self) -> Flow:
        from tui.event.helper import HelperScreen

        helper = HelperScreen(self.app, self.file, self.section.number, is_lent=True)
        helper.say("Helper mode: find, check in and enter results. ? says how, and & hands the desk back.")
        self.say("The desk is yours again. The Log tab has what the helper did.")
        return self.app.open(helper)
