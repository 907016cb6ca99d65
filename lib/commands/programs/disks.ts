import type { Programs } from "./call.ts";
import { harmful } from "./rows.ts";

// Without a device, most of these work on an image file.
export const DISKS: Programs[] = [
  harmful("disk.wipe", {
    "mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard nwipe scrub cfdisk cgdisk": /\/dev\/|[\uFDD0\uFDD1]/,
    wipefs: /^(?!.* -[a-z]*n).* (?:-[a-z]*[ao]|--all|--offset)/,
    "fdisk sfdisk gdisk": /^(?!.* (?:-[lsdJVFx]|--(?:list\S*|dump|json|verify)) ).*\/dev\//,
    sgdisk: / (?:-[a-zA-Z]*[ZzodnglR]|--(?:zap|clear|delete|new|load-backup|replicate))/,
    parted: / (?:mklabel|mktable|mkpart|rm|resizepart) /,
    "gpt gpart": / (?:destroy|delete|remove) /,
    diskutil: / (?:erase\w+|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|delete(?:Volume|Container)\w*) /i,
    asr: / --erase /,
    badblocks: / -[a-z]*w/,
    hdparm: / --(?:security-erase|trim-sector|sanitize|write-sector)/,
    nvme: /^ (?:format|sanitize|delete-ns|write-zeroes) /,
    "sg_format sg_sanitize pvcreate pvremove vgremove lvremove lvreduce": /^ (?!.*(?:-t|--test) )./,
    cryptsetup: / (?:luksFormat|luksErase|erase|luksKillSlot|luksRemoveKey) /,
    mdadm: / (?:--zero-superblock|--create|-C) /,
    dmsetup: / (?:remove|remove_all|wipe_table) /,
    "zpool zfs": /^ (?:destroy|labelclear|rollback) (?!-[a-zA-Z]*n)/,
    "zpool ddrescue": / (?:-f|--force) .*\/dev\/\S+ /,
    btrfs: /^ (?:sub\w* del\w*|dev\w* (?:del\w*|remove)) /,
    "format-volume clear-disk diskpart": /^/,
  }),
  harmful("system.damage", {
    "userdel deluser": / (?:-[a-z]*r|--remove(?:-home|-all-files)?) /,
    crontab: /^(?: -u \S+)? (?:-i?r|\/dev\/null) /,
    tmutil: /^ delete/,
    wsl: / --unregister /,
  }),
];
