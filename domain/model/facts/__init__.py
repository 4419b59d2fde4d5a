"""What an event's journal records. A new fact is a class in a file here and a line in this union."""

from domain.model.facts import cash, matches, officials, people, setup

EventFact = (
    setup.Created
    | setup.Copied
    | setup.EventChanged
    | setup.SectionAdded
    | setup.SectionChanged
    | setup.SectionRemoved
    | setup.StagesAdded
    | setup.StageChanged
    | setup.StagesRemoved
    | people.PeopleAdded
    | people.PersonChanged
    | people.PersonRemoved
    | people.ListRead
    | people.Entered
    | people.Admitted
    | people.EntrantChanged
    | people.EntrantRemoved
    | matches.Seeded
    | matches.Paired
    | matches.MatchChanged
    | matches.FellDue
    | matches.ResultSet
    | cash.Paid
    | officials.Closed
    | officials.Reopened
    | officials.Complained
    | officials.ComplaintDecided
    | officials.ClockSet
    | officials.BreakSet
    | officials.Announced
)
