//! The places of the full game, and the hero's ways of getting about in them.

mod altars;
mod bills;
mod containers;
mod fountains;
mod gadgets;
mod journeys;
mod locks;
mod meals;
mod seats;
mod volleys;
mod walking;
