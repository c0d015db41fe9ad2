"""This package holds the Makao exercise, in which a student writes a Python module of classes.

Each case is a `CodeTrial`: a line of Python that uses those classes. The same line runs on karty's
`Reference` classes for the right answer, runs in the `guest` process for the student's answer, and
is shown to the student to reproduce a failure.
"""
