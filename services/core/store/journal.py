"""How an SQLite file keeps its journal, which depends on the drive that it is on."""

from pathlib import Path

import psutil

NETWORK_SYSTEMS = frozenset(
    {"nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "afs", "webdav", "9p", "drvfs", "vboxsf"}
    | {"lustre", "gpfs", "beegfs", "ceph", "glusterfs", "panfs", "wekafs", "sshfs"}
)


def journal_mode(path: str) -> str:
    """A write-ahead log lets readers work beside a writer, through memory that two computers cannot share."""
    return "delete" if _is_on_network(Path(path).resolve()) else "wal"


def _is_on_network(path: Path) -> bool:
    if path.drive:  # Windows resolves a network drive's letter to \\server\share.
        return path.drive.startswith("\\\\")
    mounts = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    system = next((mounts[folder] for folder in path.parents if folder in mounts), "")
    return system.removeprefix("fuse.") in NETWORK_SYSTEMS
