//! The list of controls.

use affectarium_scenes::dungeon::Device;
use yew::prelude::*;

use super::coach::button_name;
use super::hands::Action;

/// The controls for keyboard and mouse, gamepad and touch, for a start screen or the pause menu.
#[function_component]
pub fn Controls() -> Html {
    let row = |(label, action, more): (&str, Action, &str)| {
        let key = |device| html! { <kbd>{ button_name(action, device) }</kbd> };
        html! {
            <tr>
                <th scope="row">{ label }</th>
                <td>{ key(Device::Keyboard) }{ more }</td>
                <td>{ key(Device::Gamepad) }</td>
                <td>{ key(Device::Touch) }</td>
            </tr>
        }
    };
    let rows = [
        ("Attack", Action::Attack, " or left click"),
        ("Block (hold)", Action::Block, " or right click"),
        ("Jump", Action::Jump, ""),
        ("Open, pull", Action::Interact, ""),
        ("Pause", Action::Pause, ""),
    ];
    html! {
        <table class="dungeon-controls">
            <thead>
                <tr>
                    <th scope="col">{ "Action" }</th>
                    <th scope="col">{ "Keyboard and mouse" }</th>
                    <th scope="col">{ "Gamepad" }</th>
                    <th scope="col">{ "Touch" }</th>
                </tr>
            </thead>
            <tbody>
                <tr>
                    <th scope="row">{ "Walk" }</th>
                    <td><kbd>{ "W A S D" }</kbd>{ " or arrows" }</td>
                    <td>{ "Left stick" }</td>
                    <td>{ "Drag" }</td>
                </tr>
                { for rows.map(row) }
            </tbody>
        </table>
    }
}
