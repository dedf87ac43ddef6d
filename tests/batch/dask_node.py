"""Dask's own command, for a node that may reach nothing but this machine's loopback address."""

import sys

from dask.__main__ import main
from distributed.comm import inproc


def loopback_only(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise PermissionError(f"{event} {arguments[1]}")


if __name__ == "__main__":
    sys.addaudithook(loopback_only)
    inproc.get_ip = lambda: "127.0.0.1"  # it would ask for the route to a public address
    main()
