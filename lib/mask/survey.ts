/** What `baton mask` tells the mod. It holds no secret: the mod reads the files itself. */
export interface Survey {
  isOn: boolean;
  secretFiles: string[];
}
