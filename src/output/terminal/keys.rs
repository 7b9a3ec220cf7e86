//! A terminal's keys, as the window would report them.

use mode13h_engine::viewer::{Event, Press};
use termina::event::{KeyCode, KeyEvent, KeyEventKind, Modifiers};

pub fn is_control_z(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('z')
        && key.modifiers.contains(Modifiers::CONTROL)
        && key.kind != KeyEventKind::Release
}

pub fn event_of(KeyEvent { code, kind, modifiers, .. }: KeyEvent) -> Option<Event> {
    let control = modifiers.contains(Modifiers::CONTROL);
    let press = match code {
        _ if kind == KeyEventKind::Release => return None,
        KeyCode::Char('c') if control => return Some(Event::Quit),
        // What some terminals send for these two keys.
        KeyCode::Char('h') if control => Press::Backspace,
        KeyCode::Char('j') if control => Press::Enter,
        KeyCode::Char(character) if !control && !character.is_control() => Press::Char(character),
        KeyCode::Enter => Press::Enter,
        KeyCode::Escape => Press::Escape,
        KeyCode::Backspace => Press::Backspace,
        KeyCode::Tab => Press::Tab,
        KeyCode::Left => Press::Left,
        KeyCode::Right => Press::Right,
        KeyCode::Up => Press::Up,
        KeyCode::Down => Press::Down,
        KeyCode::PageUp => Press::PageUp,
        KeyCode::PageDown => Press::PageDown,
        KeyCode::Function(1) => Press::F1,
        KeyCode::Function(11) => Press::F11,
        _ => return None,
    };
    Some(Event::Pressed(press))
}
