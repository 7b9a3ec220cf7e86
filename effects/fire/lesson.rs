//! The steps of `--explain`.

use crate::shared::stages::stages;

stages! {
    captions_on_top = true;
    Noise: "Every pixel has a heat, shown here in grey. Random heat is only static."
        with "palette=grey lettering=off",
    Fog: "Keep just the bottom rows random. Each cell above becomes the mean of those below it, \
        and a fog climbs."
        with "palette=grey lettering=off",
    Cooled: "Stoke it hotter, and take a little from every cell in every tick. The heat fades as \
        it climbs."
        with "palette=grey lettering=off",
    Carved: "Cool it by a map of blotches that climbs as fast as the heat does. They carve it into \
        tongues."
        with "palette=grey lettering=off",
    Blown: "Gusts of smooth noise, overdone here, lean each mean to the left or the right, and \
        the tongues writhe."
        with "palette=grey lettering=off",
    Colored: "Heat is only an index. Give it another palette, from black through red and yellow to \
        white."
        with "lettering=off",
    Whole: "Any cell can be fuel. Heat the tops of some letters, and they burn too.",
}
