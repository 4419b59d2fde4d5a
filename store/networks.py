"""The local networks that this machine is on. They are read from the system's list, so nothing is sent anywhere."""

import ipaddress

import ifaddr
from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import clean, listing

#: Python does not count this range as private, but mobile routers and mesh VPNs give out its addresses.
_SHARED_RANGE = ipaddress.ip_network("100.64.0.0/10")
#: The names of adapters that usually lead to containers, virtual machines and tunnels. They are offered last.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "tun", "utun", "wg", "tailscale")


class Network(Struct, frozen=True):
    adapter: str
    address: str

    @property
    def looks_virtual(self) -> bool:
        name = self.adapter.lower()
        return name.startswith(_VIRTUAL) or "virtual" in name or "vpn" in name


def _is_local(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if ip.is_loopback or ip.is_link_local or ip.is_unspecified:
        return False
    return ip.is_private or ip in _SHARED_RANGE


def local_networks() -> list[Network]:
    """Every network that phones might be on, the likeliest first. Refuses if there is none."""
    networks = [
        Network(clean(adapter.nice_name), address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and _is_local(address.ip)
    ]
    if not networks:
        raise Refusal("This machine is on no local network; join the hall's Wi-Fi, or a phone's hotspot.")
    return sorted(networks, key=lambda network: network.looks_virtual)


def _choices(networks: list[Network]) -> str:
    return listing((f"{network.adapter} ({network.address})" for network in networks), "or", 20)


def only_address() -> str:
    """This machine's address on the local network. Among several networks, the organiser must choose."""
    networks = local_networks()
    if len(networks) > 1:
        raise Refusal(f"This machine is on several networks; choose {_choices(networks)} with --host.")
    return networks[0].address


def address_of(host: str) -> str:
    """The address that is meant by an address, `localhost` or an adapter's name. No name is looked up elsewhere."""
    if host == "localhost":
        return "127.0.0.1"
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        adapters = (adapter for adapter in ifaddr.get_adapters() if adapter.nice_name.casefold() == host.casefold())
        for address in (entry.ip for adapter in adapters for entry in adapter.ips if isinstance(entry.ip, str)):
            return address
    raise Refusal(f"'{clean(host)[:60]}' is not an address of this machine, nor the name of one of its adapters.")
