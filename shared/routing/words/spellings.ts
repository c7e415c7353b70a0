/** A word one slip away from one of these is read as it. Words with a close real neighbour are left out. */
export const OFTEN_MISTYPED = `research investigate compare analyse analyze evaluate explain summarise summarize design
  build create develop implement prototype architecture requirements application website dashboard thanks please
  what which write make`.split(/\s+/);

export const NOT_TYPOS = new Set(
  `researcher researched researches compared compares analysed analyzed analyses analyst evaluated investigated
  investigates designs resign built builds guild created creates crate cremate develops implements websites
  applications dashboards prototypes requirement thank tanks pleased compere explains evaluates summarises
  summarizes analyzes architectures`.split(/\s+/),
);

/** Verbs whose "-ing" form is read as the verb. */
export const INFLECTED = `research investigate compare analyse analyze evaluate assess explore examine explain
  summarise summarize look dig find build design develop implement prototype automate make create write
  plan draft`.split(/\s+/);
