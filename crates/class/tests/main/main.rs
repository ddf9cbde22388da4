//! Class lists, zips and hand-ins, as course systems and people deliver them.

mod archives;
mod people;
mod rosters;
