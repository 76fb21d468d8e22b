//! A layout written back as the value of `--columns`.

use super::grid::{Body, Layout};
use super::role::Role;

impl Layout {
    /// The role that a column is read in, if it is read.
    pub(crate) fn role_in_use(&self, column: usize) -> Option<Role> {
        // The cells under a merged header have no role of their own.
        if let Body::Frames(frames) = &self.body
            && let Some(frame) = frames.iter().position(|frame| frame.len() > 1 && frame.contains(&column))
        {
            return Some(Role::Ball {
                frame: frame + 1,
                ball: frames[frame].iter().position(|&own| own == column)? + 1,
            });
        }
        if let Body::Spread(spread) = &self.body
            && let Some(ball) = spread.balls.iter().position(|&own| own == column)
        {
            return Some(Role::Roll(ball + 1));
        }
        self.columns.get(column).map(|column| column.role).filter(|_| self.uses(column))
    }

    /// By header, or in order where the `headers` would not do. No role names a night, so those are left to them.
    pub(crate) fn as_option(&self, headers: &[String]) -> String {
        let width = self.body_columns().last().map_or(0, |last| last + 1).max(headers.len());
        let has_night = |column: usize| self.columns.get(column).is_some_and(|column| column.night.is_some());
        let roles: Vec<_> = (0..width).map(|column| self.role_in_use(column).filter(|_| !has_night(column))).collect();
        let pair = |(column, role): (usize, &Option<Role>)| {
            let role = (*role)?;
            let header = headers.get(column).filter(|header| !header.is_empty() && !header.contains([',', '\n', '`']));
            let is_first = |header: &&String| headers.iter().position(|other| other == *header) == Some(column);
            Some(header.filter(is_first).map(|header| format!("{role}={header}")))
        };
        let by_header: Option<Vec<_>> = roles.iter().enumerate().filter_map(pair).collect();
        let in_order = || roles.iter().map(|role| role.unwrap_or(Role::Other).to_string()).collect();
        by_header.unwrap_or_else(in_order).join(",")
    }
}
