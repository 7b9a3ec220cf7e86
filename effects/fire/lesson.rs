//! The steps of `--explain`.

use crate::effects::shared::stages::stages;

stages! {
    captions_on_top = true;
    Noise: "Every pixel has a heat, shown here in grey. Random heat is only static."
        with "palette=grey lettering=off",
    Fog: "Keep just the bottom rows random. Every other cell becomes the mean of those below it, \
        and a fog climbs."
        with "palette=grey lettering=off",
    Cooled: "Stoke it hotter, and take a little from every cell in every tick. The heat fades as it \
        climbs."
        with "palette=grey lettering=off height=0.7",
    Carved: "Cool it by a map of blotches that climbs as fast as the heat does. They carve it into \
        tongues."
        with "palette=grey lettering=off height=1.5",
    Blown: "Gusts of smooth noise lean each mean to the left or the right, and the tongues \
        writhe. A wind leans them all at once."
        with "palette=grey lettering=off height=1.5 wind='0.7 * sin(1.2 * t)'",
    Colored: "Heat is only an index. Give it another palette, from black through red and yellow \
        to white."
        with "lettering=off height=1.5",
    Whole: "Any cell can be fuel. Heat the tops of some letters, and they burn too.",
}
