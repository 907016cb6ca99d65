// Programs that wipe disks, or take away accounts and backups.
import { UNKNOWN, UNSET } from "../marks.ts";
import type { Program } from "../program.ts";

const WIPES = "disk.wipe";
const DAMAGES = "system.damage";
/** Without a device, these programs work on an image file. */
const A_DEVICE = ["*/dev/*"];

export const DISKS: Program[] = [
  {
    names: ["mkfs", "mkfs.*", "mke2fs", "mkswap", "mkdosfs", "mkntfs", "newfs", "newfs_*"],
    does: [{ with: [...A_DEVICE, `*${UNKNOWN}*|*${UNSET}*`], breaks: WIPES }],
    stops: { "mkfs.ext4 /dev/sdb1": WIPES },
    passes: ["mkfs.ext4 /tmp/disk.img"],
  },
  {
    names: ["blkdiscard", "nwipe", "scrub", "cfdisk", "cgdisk"],
    does: [{ with: [...A_DEVICE, `*${UNKNOWN}*|*${UNSET}*`], breaks: WIPES }],
    stops: { "blkdiscard /dev/sdb": WIPES },
  },
  {
    names: ["wipefs"],
    does: [{ with: ["-a|-o|--all|--offset"], unless: ["-n"], breaks: WIPES }],
    stops: { "wipefs -a /dev/sdb": WIPES },
    passes: ["wipefs /dev/sdb"],
  },
  {
    names: ["fdisk", "sfdisk", "gdisk"],
    does: [{ with: A_DEVICE, unless: ["-l|-s|-d|-J|-V|-F|-x|--list*|--dump|--json|--verify"], breaks: WIPES }],
    stops: { "fdisk /dev/sdb": WIPES },
    passes: ["fdisk -l /dev/sdb"],
  },
  {
    names: ["sgdisk"],
    does: [
      {
        with: ["-Z|-z|-o|-d|-n|-g|-l|-R|-d=*|-n=*", "--zap*|--clear|--delete|--new|--load-backup|--replicate"],
        breaks: WIPES,
      },
    ],
    stops: { "sgdisk --zap-all /dev/sdb": WIPES },
  },
  {
    names: ["parted"],
    does: [{ with: ["mklabel|mktable|mkpart|rm|resizepart"], breaks: WIPES }],
    stops: { "parted /dev/sdb mklabel gpt": WIPES },
  },
  {
    names: ["gpt", "gpart"],
    does: [{ when: ["destroy|delete|remove"], breaks: WIPES }],
    stops: { "gpt destroy disk2": WIPES },
  },
  {
    names: ["diskutil"],
    does: [
      {
        when: ["erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|deleteVolume*|deleteContainer"],
        breaks: WIPES,
      },
    ],
    stops: { "diskutil eraseDisk APFS Data disk4": WIPES },
    passes: ["diskutil list"],
  },
  {
    names: ["asr"],
    does: [{ with: ["--erase"], breaks: WIPES }],
    stops: { "asr restore -s a.dmg -t /Volumes/b --erase": WIPES },
  },
  { names: ["badblocks"], does: [{ with: ["-w"], breaks: WIPES }], stops: { "badblocks -wsv /dev/sdb": WIPES } },
  {
    names: ["hdparm"],
    does: [{ with: ["--security-erase*|--trim-sector*|--sanitize*|--write-sector"], breaks: WIPES }],
    stops: { "hdparm --security-erase x /dev/sdb": WIPES },
  },
  {
    names: ["nvme"],
    does: [{ opens: ["format|sanitize|delete-ns|write-zeroes"], breaks: WIPES }],
    stops: { "nvme format /dev/nvme0n1": WIPES },
  },
  {
    names: ["sg_format", "sg_sanitize", "pvcreate", "pvremove", "vgremove", "lvremove", "lvreduce"],
    does: [{ with: ["*"], unless: ["-t|--test"], breaks: WIPES }],
    stops: { "lvremove vg/data": WIPES },
    passes: ["lvremove --test vg/data"],
  },
  {
    names: ["cryptsetup"],
    does: [{ when: ["luksFormat|luksErase|erase|luksKillSlot|luksRemoveKey"], breaks: WIPES }],
    stops: { "cryptsetup luksFormat /dev/sdb": WIPES },
  },
  {
    names: ["mdadm"],
    does: [{ with: ["--zero-superblock|--create|-C"], breaks: WIPES }],
    stops: { "mdadm --zero-superblock /dev/sdb": WIPES },
  },
  {
    names: ["dmsetup"],
    does: [{ when: ["remove|remove_all|wipe_table"], breaks: WIPES }],
    stops: { "dmsetup remove_all": WIPES },
  },
  {
    names: ["zpool", "zfs"],
    does: [
      { opens: ["destroy|labelclear|rollback"], unless: ["-n"], breaks: WIPES },
      { with: ["-f|--force /dev/*"], breaks: WIPES },
    ],
    stops: { "zfs destroy tank/data": WIPES },
    passes: ["zfs destroy -nv tank/data"],
  },
  {
    names: ["ddrescue"],
    does: [{ with: ["-f|--force /dev/*"], breaks: WIPES }],
    stops: { "ddrescue -f a.img /dev/sdb": WIPES },
  },
  {
    names: ["btrfs"],
    does: [{ opens: ["sub* del*", "dev* del*|remove"], breaks: WIPES }],
    stops: { "btrfs subvolume delete /data": WIPES },
  },
  { names: ["format-volume", "clear-disk", "diskpart"], breaks: WIPES, stops: { "Clear-Disk -Number 1": WIPES } },
  {
    names: ["userdel", "deluser"],
    does: [{ with: ["-r|--remove|--remove-home|--remove-all-files"], breaks: DAMAGES }],
    stops: { "userdel -r app": DAMAGES },
  },
  {
    names: ["sysadminctl"],
    does: [{ with: ["-deleteUser"], breaks: DAMAGES }],
    stops: { "sysadminctl -deleteUser app": DAMAGES },
  },
  {
    names: ["dscl"],
    does: [{ with: ["-delete /Users/*", "delete /Users/*"], breaks: DAMAGES }],
    stops: { "dscl . -delete /Users/app": DAMAGES },
  },
  {
    names: ["crontab"],
    does: [{ with: ["-r", "/dev/null"], breaks: DAMAGES }],
    stops: { "crontab -r": DAMAGES },
    passes: ["crontab -l"],
  },
  {
    names: ["tmutil"],
    does: [{ opens: ["delete*"], breaks: DAMAGES }],
    stops: { "tmutil deletelocalsnapshots /": DAMAGES },
  },
];
