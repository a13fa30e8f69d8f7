//! Times and durations, with every digit that is stored.

use std::fs::File;
use std::sync::Arc;

use parquet::basic::{LogicalType, Type as PhysicalType};
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{Int96, Int96Type};
use parquet::errors::Result;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;
use polars_arrow_format::ipc::{TimeUnit, Type as ArrowType};

use crate::table::Mark;

/// How the library ends every moment, whether or not it has a zone.
const UTC_OFFSET: &str = " +00:00";
const UTC_NAMES: [&str; 4] = ["UTC", "Etc/UTC", "+00:00", "Z"];

/// What a column of times holds.
#[derive(Clone, Copy)]
pub(super) enum Time {
    Moment(Zone),
    OfDay,
    /// With the symbol of its unit.
    Duration(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Absent,
    Utc,
    /// The moments are stored, and read, in UTC all the same.
    Other,
}

impl Time {
    pub fn of_column(column: &Type, arrow: Option<&ArrowType>) -> Option<Self> {
        let is_legacy = column.is_primitive() && column.get_physical_type() == PhysicalType::INT96;
        Some(match (column.get_basic_info().logical_type_ref(), arrow) {
            // Parquet has no unit of seconds, so some writers store them as plain numbers.
            (None, Some(ArrowType::Timestamp(moment))) if moment.unit == TimeUnit::Second && !is_legacy => return None,
            (_, Some(ArrowType::Duration(duration))) => Self::Duration(match duration.unit {
                TimeUnit::Second => "s",
                TimeUnit::Millisecond => "ms",
                TimeUnit::Microsecond => "us",
                TimeUnit::Nanosecond => "ns",
            }),
            (_, Some(ArrowType::Timestamp(moment))) => Self::Moment(match moment.timezone.as_deref() {
                None | Some("") => Zone::Absent,
                Some(name) if UTC_NAMES.contains(&name) => Zone::Utc,
                Some(_) => Zone::Other,
            }),
            (Some(LogicalType::Timestamp(moment)), _) => {
                Self::Moment(if moment.is_adjusted_to_u_t_c { Zone::Utc } else { Zone::Absent })
            }
            (Some(LogicalType::Time(_)), _) => Self::OfDay,
            _ => return None,
        })
    }

    /// The text of a value that is not null. The library leaves times in nanoseconds as plain numbers.
    pub fn text(self, field: &Field) -> String {
        match (self, field) {
            (Self::Duration(unit), _) => format!("{field} {unit}"),
            (Self::OfDay, Field::Long(nanoseconds)) => {
                format!("{}{:03}", Field::TimeMicros(nanoseconds / 1000), nanoseconds % 1000)
            }
            (Self::OfDay, _) => field.to_string(),
            (Self::Moment(zone), Field::Long(nanoseconds)) => {
                let microseconds = Field::TimestampMicros(nanoseconds.div_euclid(1000));
                zone.moment(&microseconds, nanoseconds.rem_euclid(1000), 3)
            }
            (Self::Moment(zone), _) => zone.moment(field, 0, 0),
        }
    }

    /// The text of a moment of 96 bits, as Spark writes them, which is in UTC unless its `column` says otherwise.
    pub fn legacy_text(column: Option<Self>, moment: Int96) -> String {
        let zone = if let Some(Self::Moment(zone)) = column { zone } else { Zone::Utc };
        // Its first 64 bits count the nanoseconds of the day. Those since 1970 would overflow after 2262.
        let of_day = i64::from(moment.data()[1]) << 32 | i64::from(moment.data()[0]);
        zone.moment(&Field::TimestampMillis(moment.to_millis()), of_day.rem_euclid(1_000_000), 6)
    }

    pub fn mark(self) -> Option<Mark> {
        matches!(self, Self::Moment(Zone::Other)).then_some(Mark::Inexact("a time with a time zone"))
    }
}

impl Zone {
    /// A `coarse` moment, followed by the `width` digits of `finer` unless they are all zero.
    fn moment(self, coarse: &Field, finer: i64, width: usize) -> String {
        let mut text = coarse.to_string().trim_end_matches(UTC_OFFSET).to_owned();
        if finer != 0 {
            text += &format!("{finer:0width$}");
        }
        if self != Self::Absent {
            text += UTC_OFFSET;
        }
        text
    }
}

/// Reads a column of 96-bit moments beside the library's rows, in which they are cut to milliseconds.
pub(super) struct LegacyMoments {
    /// The column's place among the cells of a row.
    pub cell: usize,
    leaf: usize,
    reader: Arc<SerializedFileReader<File>>,
    next_group: usize,
    ahead: std::vec::IntoIter<Int96>,
}

impl LegacyMoments {
    /// One for each such column that is not nested.
    pub fn of_file(reader: SerializedFileReader<File>) -> Vec<Self> {
        let reader = Arc::new(reader);
        let schema = reader.metadata().file_metadata().schema_descr();
        let is_legacy = |&leaf: &usize| {
            let column = schema.column(leaf);
            let is_flat = column.path().parts().len() == 1 && column.max_rep_level() == 0;
            is_flat && column.physical_type() == PhysicalType::INT96
        };
        let moments = |leaf| Self {
            cell: schema.get_column_root_idx(leaf),
            leaf,
            reader: reader.clone(),
            next_group: 0,
            ahead: Vec::new().into_iter(),
        };
        (0..schema.num_columns()).filter(is_legacy).map(moments).collect()
    }

    /// The next value that is not null.
    pub fn next_value(&mut self) -> Result<Option<Int96>> {
        while self.ahead.len() == 0 && self.next_group < self.reader.num_row_groups() {
            let group = self.reader.get_row_group(self.next_group)?;
            let mut column = get_typed_column_reader::<Int96Type>(group.get_column_reader(self.leaf)?);
            let (rows, mut values) = (usize::try_from(group.metadata().num_rows())?, Vec::new());
            column.read_records(rows, Some(&mut Vec::new()), None, &mut values)?;
            self.ahead = values.into_iter();
            self.next_group += 1;
        }
        Ok(self.ahead.next())
    }
}
