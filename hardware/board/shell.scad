// The shell for the printed board, in millimetres. docs/build.md says how to print and fill it.
//
//     openscad -D 'part="base"' -o base.stl hardware/board/shell.scad
//     openscad --imgsize=1100,700 --camera=38,-10,0,45,0,10,310 --colorscheme=Tomorrow \
//         -o hardware/board/shell.png hardware/board/shell.scad
//
// The board's top is at z = 0. It lies over the magnets' slots, and the lid shuts them.

include <dimensions.scad>

// base, lid or cap to print; exploded to look at; clashes must come out empty
part = "exploded"; // [base, lid, cap, exploded, clashes]

wall = 2.4;
floor_thickness = 1.2;
// Thin enough for the pixels to show through white filament
roof = 1;
// Added to every hole and pocket; raise it if your printer makes them tight
fit = 0.25;
cell = [30, 36, 5];
magnet_diameter = 5;
magnet_thickness = 2;
screw_length = 16;

/* [Hidden] */
$fn = 16;
nudge = 0.01;
apothem = board_flats / 2 + fit + wall;
board_thickness = 1.6;
pico_z = -board_thickness - 1;
cell_swell = 1;
cell_z = pico_z - 3 - cell.z - cell_swell; // The Pico's socket is its tallest part.
bottom = cell_z - floor_thickness;
rim = 2.2; // The base goes up past the lenses, to shade them.
headroom = 6.5;
optic_z = 0.25;
optic_length = 4.5;
magnet_offset = 13.8;
magnet_skin = 0.8;
magnet_z = -board_thickness - fit - magnet_diameter / 2;
band = magnet_skin + magnet_thickness + fit + 1.2;
cap_diameter = 16;
button_top = 1.5;
button_travel = 0.25;
head_depth = 2.6;

assert(bottom + head_depth + screw_length < headroom, "The screws would come through the lid.");
assert(bottom + head_depth + screw_length > 4, "The screws are too short.");

module slab(from, to, inset = 0) translate([0, 0, from])
    linear_extrude(to - from) circle(r = (apothem - inset) / cos(30), $fn = 6);
module box(size) translate([-size.x / 2, -size.y / 2, 0]) cube(size);
module each_face() for (face = [0:5]) rotate(-60 * face) children();
module each_screw(z) for (at = screws) translate([at.x, at.y, z]) children();
module both(offset) for (x = [-offset, offset]) translate([x, 0, 0]) children();
// A rod that points into the tile from `start` behind face 0.
module rod(z, diameter, start, length)
    translate([0, apothem - start, z]) rotate([90, 0, 0]) cylinder(d = diameter, h = length);

module pico(grow = 0) translate([0, pico_shift, pico_z - grow]) {
    box([21 + 2 * grow, 51 + 2 * grow, 1 + 2 * grow - nudge]);
    // The socket, and the metal of a plug in it.
    translate([0, 25.5 + 2.5, -2.8]) box([8 + 2 * grow, 13, 2.8 + 2 * grow + nudge]);
}

// The grip of a plug that is pushed right in.
module plug(grow = 0) translate([0, pico_shift + 25.5 + 1.3 + 1.5 + 5 - grow, pico_z - 1.4 - 4 - grow])
    box([12 + 2 * grow, 10, 8 + 2 * grow]);

module base() difference() {
    union() {
        difference() {
            slab(bottom, rim);
            slab(cell_z, 0, band);
            slab(-board_thickness - nudge, rim + 1, wall);
        }
        each_screw(bottom) cylinder(d = 5.4, h = -board_thickness - nudge - bottom);
        translate([0, 0, bottom]) difference() {
            box(cell + [2 + cell_swell + 2 * fit, 2 + cell_swell + 2 * fit, -1]);
            translate([0, 0, floor_thickness]) box(cell + [1, 1, 0] * (cell_swell + 2 * fit));
        }
    }
    each_face() {
        both(optic_offset) hull() for (z = [optic_z, rim + 1]) rod(z, 3.2 + fit, -1, band + 3);
        both(magnet_offset) hull() for (z = [magnet_z, rim + 1])
            rod(z, magnet_diameter + fit, magnet_skin, magnet_thickness + fit);
        translate([magnet_offset, 0, 0]) rod(magnet_z, 2.5, band - 0.6, 1, $fn = 4); // North.
    }
    translate([0, pico_shift, pico_z - fit]) box([21 + 2 * fit, 51 + 2 * fit, 3]);
    translate([0, apothem, pico_z - 2.8 - fit]) box([8 + 2 * fit, 12, rim - pico_z + 4]);
    plug(fit);
    each_screw(bottom - nudge) {
        cylinder(d = 2.5 + 2 * fit, h = -bottom);
        cylinder(d = 4.6 + fit, h = head_depth);
    }
}

// Its walls keep each pixel's colour on its own face.
module lid() difference() {
    union() {
        difference() {
            slab(rim + nudge, headroom + roof);
            slab(0, headroom, wall);
        }
        each_screw(nudge) cylinder(d = 5.4, h = headroom);
        each_face() translate([cap_diameter / 2 + 3, -0.5, rim]) cube([8, 1, headroom - rim + nudge]);
    }
    each_screw(0) cylinder(d = 2.2, h = headroom);
    cylinder(d = cap_diameter + 2 * fit, h = headroom + roof + 1, $fn = 48);
}

// From the top of the button up. The flange keeps it inside the lid.
module cap() {
    flange_z = headroom - 0.3 - 1.5 - button_top;
    cylinder(d = 3, h = flange_z + nudge);
    translate([0, 0, flange_z]) {
        cylinder(d1 = cap_diameter + 3, d2 = cap_diameter, h = 1.5, $fn = 48);
        cylinder(d = cap_diameter, h = 1.5 + 0.3 + roof + 1.5, $fn = 48);
    }
}

// What stands for the bought parts, in the picture and in the search for clashes.
module contents() {
    color("green") translate([0, 0, -board_thickness]) linear_extrude(board_thickness) difference() {
        polygon(outline);
        for (at = screws) translate(at) circle(d = 2.8);
    }
    color("dimgrey") for (p = parts) translate([p[0], p[1], 0]) rotate(p[2])
        box([p[3], p[4], p[5] - nudge]);
    color("seagreen") pico();
    color("silver") translate([0, 0, cell_z + nudge]) box(cell + [1, 1, 1] * cell_swell);
    each_face() {
        color("purple") both(optic_offset)
            rod(optic_z, 3.2, apothem - board_flats / 2 + notch_depth - optic_length, optic_length);
        color("red") both(magnet_offset)
            rod(magnet_z, magnet_diameter, magnet_skin + nudge, magnet_thickness);
    }
}

module clashes() {
    intersection() { union() { base(); lid(); } union() { contents(); plug(); } }
    intersection() {
        union() { lid(); translate([0, 0, -button_travel]) contents(); }
        for (press = [0, button_travel]) translate([0, 0, button_top - press]) cap();
    }
}

module upside_down(height) translate([0, 0, height]) rotate([180, 0, 0]) children();
module printed_cap() upside_down(headroom + roof + 1.5 - button_top) cap();

if (part == "base") translate([0, 0, -bottom]) base();
else if (part == "lid") upside_down(headroom + roof) lid();
else if (part == "cap") printed_cap();
else if (part == "clashes") clashes();
else if (part == "exploded") {
    color("lightsteelblue") base();
    translate([0, 0, 16]) contents();
    translate([80, 0, bottom]) {
        color("white") upside_down(headroom + roof) lid();
        color("orange") translate([0, -45, 0]) printed_cap();
    }
} else assert(false, "part must be base, lid, cap, exploded or clashes.");
