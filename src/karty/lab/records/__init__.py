"""This package stores games as JSON Lines records, which replay without their players or seed."""

from karty.lab.records.reading import parse_records, read_records
from karty.lab.records.record import Record, check_recordable, lines_since, outcome_with_faults
from karty.lab.records.schema import RecordedFault

__all__ = [
    "Record",
    "RecordedFault",
    "check_recordable",
    "lines_since",
    "outcome_with_faults",
    "parse_records",
    "read_records",
]
