//! Reads a recorded event as one flat row. Serde's own way with a tagged enum buffers each event, and adds 30 kB of
//! code to a participant's page.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::event::{Attack, Ending, Event};
use super::map::{Content, Species};
use super::record::TimedEvent;

#[derive(Deserialize)]
struct Row {
    tick: u32,
    event: String,
    id: Option<u32>,
    room: Option<u32>,
    content: Option<Content>,
    kind: Option<Species>,
    stronger: Option<bool>,
    attack: Option<Attack>,
    damage: Option<f64>,
    health: Option<f64>,
    ending: Option<Ending>,
}

impl Row {
    fn event(&self) -> Option<Event> {
        let Self { id, room, content, kind, stronger, attack, damage, health, ending, .. } = *self;
        Some(match self.event.as_str() {
            "room_entered" => Event::RoomEntered { room: room? },
            "friend_fell" => Event::FriendFell { id: id? },
            "sword_taken" => Event::SwordTaken { id: id? },
            "swung" => Event::Swung,
            "jumped" => Event::Jumped,
            "dummy_hit" => Event::DummyHit { id: id? },
            "shoved" => Event::Shoved { id: id? },
            "bramble_cut" => Event::BrambleCut { id: id? },
            "lever_pulled" => Event::LeverPulled { id: id? },
            "door_opened" => Event::DoorOpened { id: id? },
            "checkpoint_reached" => Event::CheckpointReached { id: id? },
            "chest_seen" => Event::ChestSeen { id: id? },
            "chest_opened" => Event::ChestOpened { id: id?, content: content?, health: health? },
            "enemy_seen" => Event::EnemySeen { id: id?, kind: kind?, stronger: stronger? },
            "chase_began" => Event::ChaseBegan { id: id? },
            "chase_ended" => Event::ChaseEnded { id: id? },
            "wound_up" => Event::WoundUp { id: id?, attack: attack? },
            "attacked" => Event::Attacked { id: id?, attack: attack? },
            "blocked" => Event::Blocked { id: id? },
            "hero_hit" => Event::HeroHit { id: id?, kind: kind?, damage: damage?, health: health? },
            "enemy_hit" => Event::EnemyHit { id: id?, health: health? },
            "enemy_defeated" => Event::EnemyDefeated { id: id?, kind: kind? },
            "hero_died" => Event::HeroDied { id: id? },
            "respawned" => Event::Respawned,
            "ended" => Event::Ended { ending: ending? },
            _ => return None,
        })
    }
}

impl<'de> Deserialize<'de> for TimedEvent {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let row = Row::deserialize(from)?;
        let unknown =
            || D::Error::custom(format_args!("the event \"{}\" is unknown or incomplete", row.event));
        Ok(Self { tick: row.tick, event: row.event().ok_or_else(unknown)? })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn every_event_in_the_schema_is_read_as_serde_reads_it() {
        let schema = schemars::schema_for!(Event).to_value();
        let variants = schema["oneOf"].as_array().unwrap();
        assert!(variants.len() >= 25);
        for variant in variants {
            let mut row = json!({
                "tick": 9, "event": variant["properties"]["event"]["const"], "id": 1, "room": 2, "content": "trap",
                "kind": "rat", "stronger": true, "attack": "swirl", "damage": 0.25, "health": 0.5, "ending": "exit",
            });
            let read = |row: &Value| TimedEvent::deserialize(row).ok().map(|it| it.event);
            assert_eq!(read(&row), Some(Event::deserialize(&row).unwrap()));
            row["id"].take();
            assert_eq!(read(&row), Event::deserialize(&row).ok());
        }
    }
}
