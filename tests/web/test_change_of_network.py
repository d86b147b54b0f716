from playwright.sync_api import expect

from companion.table.access import address
from tests.table.access.network import Network
from tests.web.browsing import address as page_address
from tests.web.browsing import join, watch


def test_open_pages_show_the_new_address_and_its_qr_code(table, new_page, monkeypatch, tmp_path):
    network = Network(monkeypatch, tmp_path)
    network.connect({"vboxnet0": "192.168.56.1", "wlan0": "192.168.1.20"}, wlan0=600)
    # As if the table listened on every address, which a test's table does not.
    monkeypatch.setattr(address, "table_address", lambda _: address.lan_address())
    table.client.post("/api/invite", open=True)
    screen, phone = watch(new_page(), table, "#/tv"), new_page()
    join(phone, table)
    phone.goto(page_address(table, "#/host"))
    for page in (screen, phone):
        expect(page.locator("main")).to_contain_text(f"192.168.1.20:{table.port}")

    network.connect({"vboxnet0": "192.168.56.1", "eth0": "10.0.0.5"}, eth0=100)
    for page in (screen, phone):
        expect(page.locator("main")).to_contain_text(f"10.0.0.5:{table.port}")
        expect(page.locator('img[src*="invite.svg"][src*="10.0.0.5"]')).to_be_visible()
