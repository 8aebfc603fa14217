// The shell of one Hextiles tile, in millimetres. docs/hand-wired.md says how to print and fill it.
//
//     openscad -D 'part="base"' -o base.stl hardware/shell.scad
//     openscad --imgsize=1100,820 --camera=56,32,0,35,0,0,480 --colorscheme=Tomorrow \
//         -o docs/img/shell.png hardware/shell.scad
//
// Seen from above, face 0 looks along +y and the numbers go clockwise. Every face is the same. Two
// faces meet as mirror images, so where one has an emitter or a north pole, the other has a
// receiver or a south pole.

// base, deck, lid or cap to print; exploded to look at; clashes must come out empty
part = "exploded"; // [base, deck, lid, cap, exploded, clashes]

/* [Shell] */
across_flats = 90;
wall = 2.4;
floor_thickness = 1.6;
base_height = 19;
deck_thickness = 2;
// Thin enough for the pixels to show through white filament
roof = 1;
// Added to every hole and pocket; raise it if your printer makes them tight
fit = 0.25;

/* [Faces] */
// Along the face from its middle; positive is to the right, seen from inside
emitter_offset = 4;
receiver_offset = -4;
north_offset = 15;
south_offset = -15;
optic_height = 14;
optic_diameter = 3;
// From the tip of the lens to its flange
optic_length = 3.5;
// How far the tip stays behind the face, in shade
optic_recess = 1;
magnet_diameter = 6;
magnet_thickness = 2;
// Plastic between a magnet and the outside
magnet_skin = 1.2;

/* [Bought parts] */
cell = [36, 29, 5];
charger = [21, 20, 7];
// With its parts, lying on foam tape on the Pico
perfboard = [30, 50, 7];
slide_switch = [8.7, 3.8, 3.7];
slide_lever = 3;
pixel_width = 10;
button_width = 6;
button_height = 4.3;
button_travel = 0.25;
// The moulded grip of a micro-USB plug: width, height
usb_plug = [12, 8];
screw_length = 25;

/* [Hidden] */
$fn = 20;
nudge = 0.01;
apothem = across_flats / 2;
band = optic_length + optic_recess; // The wall's thickness where it holds optics and magnets.
band_bottom = optic_height - optic_diameter;
magnet_height = base_height - magnet_diameter / 2 - fit; // The deck then closes the pocket.

pico = [21, 51, 1];
pico_holes = [11.4, 47];
pico_lift = 2;
pico_at = [0, apothem - wall - fit - pico.y / 2, floor_thickness + pico_lift];
usb_height = pico_at.z + pico.z + 1.3;
cell_swell = 1; // A pouch cell grows with age, and must never be squeezed.
cell_at = [0, pico_at.y - pico.y / 2 - 2.5 - cell.y / 2 - cell_swell / 2, floor_thickness];
charger_at = [pico.x / 2 + 3 + charger.x / 2, 4, floor_thickness];
slide_at = [-24, 4, slide_lever + 0.4]; // The lever stays clear of the table.
perfboard_at = [0, apothem - band - 4 - perfboard.y / 2, pico_at.z + pico.z + 4.5];
pixel_radius = apothem * 0.62;

cap_diameter = 18;
cap_flange = 1.5;
cap_proud = 2;
cap_play = 0.3;
headroom = button_height + cap_flange + cap_play + 1; // The cap has a 1 mm nub on the button.
post_radius = apothem / cos(30) - 5.5;
head_depth = 2.6;

assert(emitter_offset == -receiver_offset, "An emitter would miss the neighbour's receiver.");
assert(north_offset == -south_offset, "A north pole would miss the neighbour's south pole.");
assert(abs(emitter_offset) > optic_diameter * 0.75, "Emitter and receiver overlap.");
assert(abs(north_offset) - magnet_diameter / 2 > abs(emitter_offset) + optic_diameter,
       "The magnets are too near the optics.");
assert(magnet_skin + magnet_thickness + fit + 0.8 <= band, "The magnets are too thick.");
assert(usb_height + usb_plug.y / 2 < band_bottom, "The USB plug reaches the optics.");
assert(cap_proud > button_travel + cap_play, "The cap sinks before the button clicks.");
assert(head_depth + screw_length <= base_height + deck_thickness + headroom,
       "The screws would come through the lid.");
assert(head_depth + screw_length >= base_height + deck_thickness + 4, "The screws are too short.");

module hexagon(inset = 0) circle(r = (apothem - inset) / cos(30), $fn = 6);
module slab(height, inset = 0) linear_extrude(height) hexagon(inset);
module box(size) translate([-size.x / 2, -size.y / 2, 0]) cube(size);
module each_face() for ($face = [0:5]) rotate(-60 * $face) children();
module each_post() each_face() translate([post_radius, 0, 0]) children();
module label(words, size) linear_extrude(1)
    text(words, size, halign = "center", valign = "center", $fn = 4);

// A rod that points into the tile from `start` behind face 0.
module rod(offset, height, diameter, start, length)
    translate([offset, apothem - start, height]) rotate([90, 0, 0]) cylinder(d = diameter, h = length);

module fence(size) difference() {
    box([size.x + 2, size.y + 2, 2.5]);
    translate([0, 0, -nudge]) box([size.x, size.y, 3]);
}

module magnet_pocket(offset) hull() for (height = [magnet_height, base_height + 1])
    rod(offset, height, magnet_diameter + fit, magnet_skin, magnet_thickness + fit);

module usb_plug(grow = 0)
    translate([0, apothem - wall + 10 - grow, usb_height - usb_plug.y / 2 - grow])
        box([usb_plug.x + 2 * grow, 20, usb_plug.y + 2 * grow]);

module hollow() {
    translate([0, 0, floor_thickness]) {
        // The slope under the band prints without support.
        hull() {
            slab(band_bottom - (band - wall) - floor_thickness, wall);
            slab(band_bottom - floor_thickness, band);
        }
        slab(base_height, band);
    }
}

module holders() {
    for (x = [-1, 1], y = [-1, 1])
        translate([x * pico_holes.x / 2, pico_at.y + y * pico_holes.y / 2, 0]) {
            cylinder(d = 3.6, h = pico_at.z - nudge, $fn = 8);
            cylinder(d = 1.8, h = pico_at.z + pico.z + 1, $fn = 8);
        }
    // This wall takes the push of the USB plug, and keeps the Pico's edge off the cell.
    translate([0, pico_at.y - pico.y / 2 - fit - 1, 0]) box([pico.x, 2, floor_thickness + cell.z + 1]);
    translate(cell_at - [0, 0, nudge]) fence(cell + [1, 1, 0] * (cell_swell + fit));
    translate(charger_at - [0, 0, nudge]) fence(charger + [2, 2, 0] * fit);
    translate([slide_at.x, slide_at.y, 0]) box([slide_switch.x + 4, 10, slide_at.z + slide_switch.z]);
}

module base() difference() {
    union() {
        difference() { slab(base_height); hollow(); }
        each_post() cylinder(d = 8.6, h = base_height, $fn = 12);
        holders();
    }
    each_face() {
        for (offset = [emitter_offset, receiver_offset])
            rod(offset, optic_height, optic_diameter + fit, -1, band + 2);
        magnet_pocket(north_offset);
        magnet_pocket(south_offset);
        // A notch in the rim marks the side of each face that has the emitter and the north pole.
        translate([emitter_offset, apothem - band, base_height - 1]) box([1.5, 2, 2]);
    }
    each_post() translate([0, 0, -nudge]) {
        cylinder(d = 3 + fit * 2, h = base_height + 1, $fn = 12);
        cylinder(d = 6 + fit, h = head_depth, $fn = 12);
    }
    usb_plug(fit);
    // The opening goes on through the slope under the band, which it would otherwise leave thin.
    translate([0, apothem - wall, usb_height + usb_plug.y / 2 - 2])
        box([usb_plug.x + 2 * fit, 2 * band, 2 + fit]);
    translate(slide_at - [0, 0, nudge]) box(slide_switch + [fit, fit, 1]);
    translate([slide_at.x, slide_at.y, -nudge]) box([slide_switch.x - 1.6, 7, slide_at.z + nudge]);
}

module deck() difference() {
    slab(deck_thickness);
    each_post() translate([0, 0, -1]) cylinder(d = 3 + fit * 2, h = deck_thickness + 2, $fn = 12);
    each_face() {
        translate([0, pixel_radius, deck_thickness - 0.6]) box([pixel_width + fit, pixel_width + fit, 1]);
        translate([0, pixel_radius, -1]) box([pixel_width - 2, pixel_width - 4, deck_thickness + 2]);
        translate([0, pixel_radius + pixel_width / 2 + 4, deck_thickness - 0.4]) label(str($face), 4);
    }
    // The button stands on the bridge between these two slots for its legs.
    for (x = [-1, 1])
        translate([x * (button_width / 2 + 0.4), 0, -1]) box([1.8, button_width, deck_thickness + 2]);
}

// The lid is drawn as it lies on the tile. Its inner walls keep each colour on its own face.
module lid() difference() {
    union() {
        difference() {
            slab(headroom + roof);
            translate([0, 0, -nudge]) slab(headroom, wall);
        }
        each_post() cylinder(d = 8.6, h = headroom, $fn = 12);
        each_face() translate([cap_diameter / 2 + 3, -0.6, 0])
            cube([post_radius - cap_diameter / 2 - 3, 1.2, headroom]);
    }
    each_post() translate([0, 0, -nudge]) cylinder(d = 2.7, h = headroom, $fn = 12);
    cylinder(d = cap_diameter + 2 * fit, h = headroom + roof + 1, $fn = 48);
}

// The cap is drawn upwards from the top of the button. The flange keeps it inside the lid.
module cap() {
    cylinder(d = 4, h = 1 + nudge);
    translate([0, 0, 1]) {
        cylinder(d1 = cap_diameter + 3, d2 = cap_diameter, h = cap_flange, $fn = 48);
        cylinder(d = cap_diameter, h = cap_flange + cap_play + roof + cap_proud, $fn = 48);
    }
}

// Simple shapes that stand for the bought parts, in the picture and in the search for clashes.
module contents() {
    color("green") translate(pico_at) difference() {
        box(pico);
        for (x = [-1, 1], y = [-1, 1])
            translate([x * pico_holes.x / 2, y * pico_holes.y / 2, -1]) cylinder(d = 2.1, h = 3, $fn = 8);
    }
    color("silver") translate(cell_at + [0, 0, nudge]) box(cell + [1, 1, 1] * cell_swell);
    color("royalblue") translate(charger_at + [0, 0, nudge]) box(charger);
    color("peru") translate(perfboard_at) box(perfboard);
    color("black") translate(slide_at) box(slide_switch);
    each_face() {
        for (pole = [[north_offset, "red"], [south_offset, "blue"]]) color(pole[1])
            rod(pole[0], magnet_height, magnet_diameter, magnet_skin + nudge, magnet_thickness);
        for (optic = [[emitter_offset, "yellow"], [receiver_offset, "purple"]]) color(optic[1])
            rod(optic[0], optic_height, optic_diameter, optic_recess, optic_length + 1);
    }
}

// The light paths of a neighbour on each face, continued through our wall.
module neighbours_beams() each_face() translate([0, across_flats, 0]) rotate(180)
    for (offset = [emitter_offset, receiver_offset])
        rod(offset, optic_height, optic_diameter - fit, -band - 0.5, band + 1, $fn = 8);

module clashes() {
    intersection() {
        translate(perfboard_at) box(perfboard);
        union() {
            translate([0, 0, base_height]) deck();
            translate(cell_at) box(cell + [1, 1, 1] * cell_swell);
            translate(charger_at) box(charger);
        }
    }
    intersection() {
        base();
        union() { contents(); neighbours_beams(); usb_plug(); }
    }
    intersection() {
        lid();
        for (press = [0, button_travel]) translate([0, 0, button_height - press]) cap();
    }
}

module exploded() {
    color("lightsteelblue") base();
    contents();
    translate([across_flats * 1.25, 0, 0]) {
        color("lightsteelblue") deck();
        color("white") each_face() translate([0, pixel_radius, deck_thickness]) box([5, 5, 2]);
        color("black") translate([0, 0, deck_thickness]) box([button_width, button_width, button_height]);
    }
    translate([across_flats * 0.625, across_flats * 1.1, 0]) {
        color("white") upside_down(headroom + roof) lid();
        color("orange") translate([across_flats * 0.8, 0, 0]) printed_cap();
    }
}

module upside_down(height) translate([0, 0, height]) rotate([180, 0, 0]) children();
module printed_cap() upside_down(1 + cap_flange + cap_play + roof + cap_proud) cap();

if (part == "base") base();
else if (part == "deck") deck();
else if (part == "lid") upside_down(headroom + roof) lid();
else if (part == "cap") printed_cap();
else if (part == "clashes") clashes();
else if (part == "exploded") exploded();
else assert(false, "part must be base, deck, lid, cap, exploded or clashes.");
