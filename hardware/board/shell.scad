// The shell for the circuit board, in millimetres. docs/build.md says how to print and fill it.
//
//     openscad -D 'part="base"' -o base.stl hardware/board/shell.scad
//
// The board's top is at z = 0. From the bottom up, the parts are:
//
//     base     holds the cell and the magnets. The board lies on its flat top.
//     cover    lies on a ledge over the cell, and keeps the cell away from the Pico.
//     collar   surrounds the board, shades the lenses and shuts the magnets' slots.
//     lid      spreads the pixels' light, and takes the screws.
//     cap      stands on the large button, and off_cap on the small one.

include <dimensions.scad>

// A part to print; exploded and section to look at; clashes must come out empty
part = "exploded"; // [base, cover, collar, lid, cap, off_cap, exploded, section, clashes]

// Added to every hole and pocket; raise it if your printer makes them tight
fit = 0.25;
// Thin enough for the pixels to show through white filament
roof = 1;
// The largest cell that fits. Its wires leave towards +x
cell = [36, 30, 5];
screw_length = 16;

/* [Hidden] */
$fn = 24;
nudge = 0.01;

// These fix where two tiles meet. Tiles with other values do not line up.
apothem = 32.65;
bottom = -12.8;
optic_z = 0.25;
magnet_offset = 13.8;
magnet_z = -4.35;

wall = apothem - board_flats / 2 - fit;
floor_thickness = 1.2;
board_z = -1.6; // The board's underside.
pico = [21, 51, 1];
pico_z = board_z - pico.z;
socket = [8, 5.6, 2.8];
socket_mouth = pico_shift + pico.y / 2 + 1.3;
plug_z = pico_z - 1.35;
cell_swell = 1; // A pouch cell grows with age, and must never be squeezed.
cell_at = [0, -3, bottom + floor_thickness];
cell_pocket = [cell.x, cell.y, 0] + [1, 1, 0] * (cell_swell + 2 * fit);
cover_z = cell_at.z + cell.z + cell_swell;
cover_thickness = 1;
ledge = 1.2;
optic_diameter = 3.2;
optic_length = 4.5;
lens_root = board_flats / 2 - notch_depth;
magnet_diameter = 5;
magnet_thickness = 2;
magnet_skin = 1.2;
magnet_fit = 0.2; // Any more, and the slots of two faces would come too close at their corner.
collar_top = 3.3;
headroom = 6.5;
cap_diameter = 16;
cap_proud = 1.5;
off_cap_diameter = 8; // It is flush with the lid, so that play does not press it.
button_top = 1.5;
button_travel = 0.25;
head_depth = 2.6;

assert(bottom + head_depth + screw_length < headroom, "The screws would come through the lid.");
assert(bottom + head_depth + screw_length > 4, "The screws are too short.");
assert(cover_z + cover_thickness <= pico_z - 2 + nudge, "The cell is too thick.");
assert(cell.x <= 36 && cell.y <= 30, "The cell's pocket would reach the screws or the magnets.");

module slab(from, to, inset = 0) translate([0, 0, from])
    linear_extrude(to - from) circle(r = (apothem - inset) / cos(30), $fn = 6);
module box(size) translate([-size.x / 2, -size.y / 2, 0]) cube(size);
// A box that is centred on face 0's axis, between two distances from the middle and two heights.
module block(width, near, far, from, to)
    translate([-width / 2, near, from]) cube([width, far - near, to - from]);
module each_face() for (face = [0:5]) rotate(-60 * face) children();
module each_screw(z) for (at = screws) translate([at.x, at.y, z]) children();
module both(offset) for (x = [-offset, offset]) translate([x, 0, 0]) children();
// A rod that points at face 0, between two distances from the middle.
module rod(z, diameter, near, far)
    translate([0, far, z]) rotate([90, 0, 0]) cylinder(d = diameter, h = far - near);

// Room for the Pico, for the solder at its edges and for the parts that hang from it.
module pico_pocket() {
    near = pico_shift - pico.y / 2 - fit;
    far = pico_shift + pico.y / 2 + fit;
    block(pico.x + 2.5, near, far, pico_z - fit, 0);
    block(pico.x - 0.6, near, far, cover_z, 0);
    block(socket.x + 2 * fit, 0, socket_mouth + fit, cover_z, 0);
    block(7.8, 0, apothem + 1, plug_z - 1.3, plug_z + 1.3);
}

// The cell's spare wire lies here, and comes up at the board's cut corner.
module wire_bay() translate(cell_at) linear_extrude(-bottom)
    polygon([for (at = [[10, 12], [25, 12], [31.9, 1.6], [31.9, -1.6], [25, -12], [10, -12]])
        at - [0, cell_at.y]]);

// The base is solid wherever it can be, so that the screws bear on its whole depth.
module base() difference() {
    slab(bottom, board_z);
    translate(cell_at) box(cell_pocket - [0, 0, bottom]);
    translate([0, cell_at.y, cover_z]) box(cell_pocket + [2 * ledge, 2 * ledge, -bottom]);
    wire_bay();
    pico_pocket();
    each_face() both(magnet_offset) hull() for (z = [magnet_z, 0])
        rod(z, magnet_diameter + magnet_fit,
            apothem - magnet_skin - magnet_thickness - magnet_fit, apothem - magnet_skin);
    each_screw(bottom - nudge) {
        cylinder(d = 2.5 + 2 * fit, h = -bottom);
        cylinder(d = 4.6 + fit, h = head_depth);
    }
}

// The cover's pegs reach up to the board on both sides of the Pico, so it cannot lift.
module cover() translate([0, cell_at.y, cover_z + nudge]) {
    box(cell_pocket + [2 * (ledge - fit), 2 * (ledge - fit), cover_thickness]);
    both(16) for (y = [-11, 11]) translate([0, y, 0]) cylinder(d = 4, h = board_z - cover_z - fit);
}

// Each lens lies in a tunnel that is open only to the front and, for its legs, low at the back.
module collar() difference() {
    union() {
        difference() {
            slab(board_z + nudge, collar_top);
            slab(bottom, headroom, wall);
        }
        each_face() block(14.8, lens_root - 2.4, apothem - 1, fit, collar_top);
    }
    each_face() both(optic_offset) {
        hull() for (z = [optic_z, bottom])
            rod(z, optic_diameter + fit, lens_root - 0.8, apothem + 1);
        block(optic_diameter + fit, 0, lens_root, -1, 1.1);
    }
}

// The ribs keep each pixel's colour on its own face.
module lid() difference() {
    union() {
        difference() {
            slab(collar_top + nudge, headroom + roof);
            slab(0, headroom, wall);
        }
        each_screw(nudge) cylinder(d = screw_post, h = headroom);
        each_face() translate([cap_diameter / 2 + 3, -0.5, 2.2]) cube([8, 1, headroom - 2]);
    }
    each_screw(0) cylinder(d = 2.2, h = headroom);
    cylinder(d = cap_diameter + 2 * fit, h = headroom + roof + 1, $fn = 48);
    translate(off_button) cylinder(d = off_cap_diameter + 2 * fit, h = headroom + roof + 1);
}

// A cap stands on a button. The flange keeps it inside the lid.
module button_cap(diameter, proud) translate([0, 0, button_top]) {
    flange_z = 2.4;
    cylinder(d = 3, h = flange_z + nudge);
    translate([0, 0, flange_z]) {
        cylinder(d = diameter + 3, h = 0.9);
        translate([0, 0, 0.9 - nudge]) cylinder(d1 = diameter + 3, d2 = diameter, h = 1.5);
        cylinder(d = diameter, h = headroom + roof + proud - button_top - flange_z);
    }
}
module cap() button_cap(cap_diameter, cap_proud, $fn = 48);
module off_cap() translate(off_button) button_cap(off_cap_diameter, 0);

// These three stand for the bought parts, in the pictures and in the search for clashes.
module assembled_board() {
    color("green") translate([0, 0, board_z + nudge]) linear_extrude(-board_z - nudge) difference() {
        polygon(outline);
        for (at = screws) translate(at) circle(d = 2.7);
    }
    color("dimgrey") for (p = parts) translate([p[0], p[1], 0]) rotate(p[2])
        box([p[3], p[4], p[5] - nudge]);
    color("seagreen") translate([0, pico_shift, pico_z]) {
        box(pico + [0, 0, 2 * nudge]);
        translate([0, 0, -1.5]) box([16, 48, 1.5 + nudge]); // Its chips.
        translate([3.5, 13.5, -2.6]) box([3.4, 4.4, 2.6]); // BOOTSEL.
    }
    color("silver") block(socket.x, socket_mouth - socket.y, socket_mouth, pico_z - socket.z, pico_z + nudge);
    color("white") rotate(-90) block(5.8, 29, 32, 0.3, 5); // The cell's plug.
    color("purple") each_face() both(optic_offset)
        rod(optic_z, optic_diameter, lens_root - nudge, lens_root + optic_length, $fn = 12);
}
module swollen_cell() color("silver") translate(cell_at + [0, 0, nudge])
    box(cell + [1, 1, 1 - 2 * nudge] * cell_swell);
module magnets() color("red") each_face() both(magnet_offset)
    rod(magnet_z, magnet_diameter, apothem - magnet_skin - magnet_thickness - nudge,
        apothem - magnet_skin - nudge, $fn = 12);

// A micro-USB plug that is pushed right in. Its grip stops 1.3 mm short of the socket.
module usb_plug() {
    block(6.9, socket_mouth, socket_mouth + 2, plug_z - 0.9, plug_z + 0.9);
    block(12, socket_mouth + 1.3, socket_mouth + 10, plug_z - 4, plug_z + 4);
}

module clashes() {
    intersection() { base(); union() { cover(); swollen_cell(); magnets(); } }
    intersection() { cover(); swollen_cell(); }
    intersection() {
        union() { base(); cover(); collar(); lid(); }
        union() { assembled_board(); usb_plug(); }
    }
    intersection() {
        union() { collar(); lid(); translate([0, 0, -button_travel]) assembled_board(); }
        for (press = [0, button_travel]) translate([0, 0, -press]) { cap(); off_cap(); }
    }
}

module exploded() {
    color("slategrey") base();
    translate([0, 0, 12]) { swollen_cell(); magnets(); }
    color("tan") translate([0, 0, 24]) cover();
    translate([0, 0, 46]) assembled_board();
    color("slategrey") translate([0, 0, 68]) collar();
    color("orange") translate([0, 0, 84]) { cap(); off_cap(); }
    color("lightblue") translate([0, 0, 108]) lid();
}

module slice(colour) color(colour) linear_extrude(1) projection(cut = true)
    rotate([-90, 0, 0]) rotate(-90) translate([-$cut, 0, 0]) children();

// Cuts through the socket and the button, through a lens, and through a screw and a magnet.
module section() for (row = [0:2], $cut = [0, optic_offset, screws[0].x][row])
    translate([0, -26 * row, 0]) {
        slice("slategrey") base();
        slice("tan") cover();
        slice("black") collar();
        slice("lightblue") lid();
        slice("orange") cap();
        slice("green") assembled_board();
        slice("silver") swollen_cell();
        slice("red") magnets();
    }

module upside_down(top) translate([0, 0, top]) rotate([180, 0, 0]) children();

if (part == "base") translate([0, 0, -bottom]) base();
else if (part == "cover") translate([0, 0, -cover_z - nudge]) cover();
else if (part == "collar") upside_down(collar_top) collar();
else if (part == "lid") upside_down(headroom + roof) lid();
else if (part == "cap") upside_down(headroom + roof + cap_proud) cap();
else if (part == "off_cap") upside_down(headroom + roof) translate(-off_button) off_cap();
else if (part == "exploded") exploded();
else if (part == "section") section();
else if (part == "clashes") clashes();
else assert(false, "part must be base, cover, collar, lid, cap, off_cap, exploded, section or clashes.");
