"""The one query layer, which the command line, Python and REST share.

`filters` imports nothing heavy, so that a command can describe its flags without it.
"""
