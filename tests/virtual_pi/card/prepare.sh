#!/bin/sh
# Turns plain Debian into a stand-in for Raspberry Pi OS. image.py runs it in a chroot, beside header.c.
set -eu
cd "$(dirname "$0")"

# usage: write FILE LINE...
write() {
  file=$1
  shift
  mkdir -p "$(dirname "$file")"
  printf '%s\n' "$@" >"$file"
}

# The hardware: our header, and two radios that hear each other.
kernel=$(ls /lib/modules)
write Kbuild 'obj-m := header.o'
make --silent -C "/lib/modules/$kernel/build" M="$PWD" modules
install -D header.ko "/lib/modules/$kernel/extra/header.ko"
depmod "$kernel"
write /etc/modules-load.d/virtual-pi.conf header mac80211_hwsim
write /usr/bin/dtparam '#!/bin/sh' '[ "$*" = spi=on ] && echo 1 >/sys/module/header/parameters/spi'
chmod +x /usr/bin/dtparam

# Raspberry Pi OS starts with its radio blocked and switched off: see pi-gen's stage2/02-net-tweaks.
write /etc/modprobe.d/rfkill_default.conf 'options rfkill default_state=0'
write /var/lib/NetworkManager/NetworkManager.state '[main]' 'WirelessEnabled=false'
write /usr/lib/modprobe.d/rpi-brcmfmac.conf 'options brcmfmac roamoff=1 feature_disable=0x282000'

write /etc/hostname raspberrypi
write /etc/hosts '127.0.0.1 localhost' '127.0.1.1 raspberrypi'
useradd --create-home --shell /bin/bash --uid 1000 --groups adm,audio,sudo pi
write /etc/sudoers.d/pi 'pi ALL=(ALL) NOPASSWD: ALL'
install -D --owner pi --mode 600 key.pub /home/pi/.ssh/authorized_keys
chown pi: /home/pi/.ssh

# The third disk takes the place of the internet: see supplies.py.
mkdir -p /boot/firmware /srv/supplies
write /etc/fstab '/dev/vda / ext4 defaults,noatime 0 1' '/dev/vdb /boot/firmware vfat defaults 0 2' \
  '/dev/vdc /srv/supplies ext4 ro 0 0'
write /etc/apt/sources.list 'deb [trusted=yes] file:/srv/supplies/debs ./'
write /etc/pip.conf '[global]' 'no-index = true' 'find-links = /srv/supplies/wheels'
rm -f /etc/apt/apt.conf.d/99mmdebstrap /etc/resolv.conf

# The tests come in by tests0, and wlan1 is the phone's radio. Neither may count as the Pi's own network.
write /etc/udev/rules.d/70-virtual-pi.rules \
  'ACTION=="add", SUBSYSTEM=="net", ATTR{address}=="52:54:00:00:00:01", NAME="tests0", RUN+="/bin/ip address add 10.0.2.15/24 dev tests0", RUN+="/bin/ip link set tests0 up"'
write /etc/NetworkManager/conf.d/virtual-pi.conf '[keyfile]' \
  'unmanaged-devices=mac:52:54:00:00:00:01;interface-name:wlan1'

# As on Raspberry Pi OS Trixie, cloud-init reads the boot partition, and looks nowhere else.
write /etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg 'datasource_list: [NoCloud, None]' \
  'datasource: {NoCloud: {seedfrom: "file:///boot/firmware/", fs_label: null}}' 'system_info: {default_user: {name: pi}}'
write /etc/systemd/system/cloud-init-main.service.d/boot.conf '[Unit]' 'RequiresMountsFor=/boot/firmware'

# Emulation is slow, so chores that have nothing to do with the table are left out.
systemctl mask apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer \
  e2scrub_reap.service fstrim.timer getty-static.service getty@tty1.service serial-getty@ttyS0.service \
  ldconfig.service systemd-journal-catalog-update.service systemd-hwdb-update.service \
  modprobe@dm_mod.service modprobe@drm.service modprobe@efi_pstore.service modprobe@fuse.service modprobe@loop.service
rm -f /etc/update-motd.d/*
