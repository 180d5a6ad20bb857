//! Dates as callers write them, and as each date editor holds them.

use super::storable::has_format;

const MIDNIGHT: &str = "00:00:00";

/// A day of the calendar, with a time of day.
pub(super) struct Moment<'a> {
    day: &'a str,
    /// With seconds, and without their fractions, which no editor holds.
    time: String,
    /// Such as `Z` or `+01:00`, or empty.
    offset: &'a str,
}

impl<'a> Moment<'a> {
    /// Reads ISO 8601, where the time, its seconds and the offset may be left out.
    pub fn read(text: &'a str) -> Result<Self, String> {
        let (day, rest) = text.split_once(['T', ' ']).unwrap_or((text, MIDNIGHT));
        if !has_format("date", day) || day.starts_with("0000") {
            return Err(format!("is not a date: the calendar has no day `{day}`"));
        }
        let (clock, offset) = rest.split_at(rest.find(['Z', '+', '-']).unwrap_or(rest.len()));
        let mut time = if clock.len() == "00:00".len() { format!("{clock}:00") } else { clock.to_owned() };
        // .NET has no leap seconds, and no offset over 14 hours.
        let is_known = time.get(6..8) != Some("60") && offset.get(1..).is_none_or(|hours| hours <= "14:00");
        if !is_known || !has_format("time", &format!("{time}{}", if offset.is_empty() { "Z" } else { offset })) {
            return Err(format!("is not a date: `{rest}` is no time of day"));
        }
        time.truncate(MIDNIGHT.len());
        Ok(Self { day, time, offset })
    }

    /// Reads a time of day, alone or with a day that then does not count.
    pub fn read_time(text: &str) -> Result<String, String> {
        let dated = if text.contains(['T', ' ']) { text.to_owned() } else { format!("2000-01-01T{text}") };
        let moment = Moment::read(&dated)?;
        moment.require_no_offset()?;
        Ok(moment.time)
    }

    /// UTC counts as none: the server stores its time of day as it is.
    fn require_no_offset(&self) -> Result<(), String> {
        match self.offset {
            "" | "Z" | "+00:00" => Ok(()),
            offset => Err(format!("has no time zone, so it cannot keep `{offset}`")),
        }
    }

    pub fn day(&self) -> Result<String, String> {
        self.require_no_offset()?;
        if self.time != MIDNIGHT {
            return Err(format!("holds a day alone, so it cannot keep `{}`", self.time));
        }
        Ok(self.day.to_owned())
    }

    pub fn local(&self, separator: char) -> Result<String, String> {
        self.require_no_offset()?;
        Ok(format!("{}{separator}{}", self.day, self.time))
    }

    pub fn zoned(&self) -> Result<String, String> {
        match self.offset {
            "" => Err("needs an offset such as `+01:00` in its `date`, or the server would choose one".to_owned()),
            offset => Ok(format!("{}T{}{}", self.day, self.time, offset.replace('Z', "+00:00"))),
        }
    }
}
