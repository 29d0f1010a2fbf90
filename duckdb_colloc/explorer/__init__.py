"""A corpus in the browser. It asks the analyses, and defines no statistic of its own.

A module of views/ reads the address through a `Form`, and puts `Panel`s on a `Page`. Each panel asks `Question`s, which
`Jobs` answers in the background and remembers.
"""
