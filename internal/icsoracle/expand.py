"""Expands the calendars in a JSON list on stdin to a JSON list of lists of occurrences."""

import datetime
import json
import re
import sys

import icalendar
import recurring_ical_events


def moment(value):
    if not isinstance(value, datetime.datetime):
        return value.isoformat()
    if value.tzinfo is None:
        return "floating " + value.isoformat()
    return value.astimezone(datetime.timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def expand(number, text):
    # A zone that the library knows by name would hide a wrong VTIMEZONE.
    text = re.sub(r"(?m)^(TZID:|(?:DTSTART|DTEND|EXDATE|RDATE|RECURRENCE-ID);TZID=)[^:\r]+", r"\1Zone%d" % number, text)
    calendar = icalendar.Calendar.from_ical(text)
    for component in calendar.walk():
        if component.errors:
            raise ValueError(component.errors)
    return [
        {
            "Start": moment(event["DTSTART"].dt),
            "End": moment(event["DTEND"].dt),
            "Summary": str(event.get("SUMMARY", "")),
            "Location": str(event.get("LOCATION", "")),
        }
        for event in recurring_ical_events.of(calendar).between((1990, 1, 1), (2100, 1, 1))
    ]


json.dump([expand(*item) for item in enumerate(json.load(sys.stdin.buffer))], sys.stdout)
