// Both loaders are started as: LOADER CACHE SCRIPT ARGUMENTS…

// Every script ends by an exit of its own. One that just stops has not done its work.
process.exitCode = 1;

export const [CACHE = "", SCRIPT = ""] = process.argv.splice(2, 2);
