"""Which of this computer's addresses a phone can reach. Interfaces are listed; nothing is sent."""

import ipaddress
import re
import socket
from typing import NamedTuple

import psutil

LOOPBACK = "127.0.0.1"
# VPNs, containers and virtual machines, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|cni|podman|flannel|vbox|vmnet|bridge|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw)"
    r"|vpn|virtual|vmware|hyper-v|wsl|tailscale|zerotier|wireguard|nordlynx|mullvad|hamachi|warp|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless", re.IGNORECASE)
# Home routers use the first; containers are fond of the last.
_PRIVATE = [ipaddress.ip_network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# VirtualBox's own network, whose adapter Windows calls plain "Ethernet 2".
_HOST_ONLY = ipaddress.ip_network("192.168.56.0/24")


class Address(NamedTuple):
    """One of this computer's IPv4 addresses, and whether a phone is likely to reach it."""

    ip: str
    interface: str
    # False for what a phone on the Wi-Fi probably cannot reach.
    likely: bool


def addresses() -> list[Address]:
    """The IPv4 addresses of the interfaces that are up, best first. Loopback is always there, and last."""
    stats, ranked = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family != socket.AF_INET or (name in stats and not stats[name].isup):
                continue
            ip = ipaddress.ip_address(entry.address)
            if ip.is_loopback:
                continue
            tunnel = bool(entry.ptp) or entry.netmask == "255.255.255.255"
            unlikely = bool(_VIRTUAL.search(name)) or tunnel or ip.is_link_local or ip in _HOST_ONLY
            block = next((n for n, network in enumerate(_PRIVATE) if ip in network), len(_PRIVATE))
            rank = (unlikely, block == len(_PRIVATE), not _WIRELESS.search(name), block)
            ranked.append((rank, Address(entry.address, name, not unlikely)))
    return [*(address for _, address in sorted(ranked)), Address(LOOPBACK, "", False)]
