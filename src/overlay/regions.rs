//! A boolean of two operands that may have many features, which are first merged where that pays.

use super::boolean::Operation;
use super::engine::Engine;
use super::merging::{self, Merger, is_plain_area};
use super::operands::{Operands, Options};
use super::piece::Outcome;
use super::scattered;
use crate::error::Error;
use crate::support::Context;

/// One piece, and the features that are invalid.
pub(super) fn boolean(
    engine: &mut Engine,
    operation: Operation,
    features: Operands<'_>,
    options: &Options,
    context: &Context<'_>,
) -> Result<Outcome, Error> {
    let mut merged = [None, None];
    for (operand, merged) in merged.iter_mut().enumerate().filter(|_| !options.sources) {
        let numbered = (operand * features.0[0].len()..).zip(features.0[operand]);
        let members = merging::members(numbered.filter(|it| is_plain_area(it.1)));
        let context = context.part(0.3 * operand as f64..0.6);
        let merger = Merger::new(options.rule, merging::points(&members), &context);
        // A seam inside one operand would put its vertices on a border of the other that runs along it.
        let is_alone = features.0[1 - operand].is_empty();
        let merge = || if is_alone { merger.merge(&members) } else { merger.merge_whole(&members) };
        *merged = merger.pays(&members)?.then(merge).transpose()?;
    }
    let merged_parts =
        || (0..).zip(&merged).filter_map(|(operand, it)| Some((operand, it.as_ref()?)));
    if merged_parts().next().is_none()
        && let Some(outcome) =
            scattered::boolean(operation, features, options, scattered::PATCH, context)?
    {
        return Ok(outcome);
    }
    let boundaries =
        merged_parts().flat_map(|(operand, it)| it.boundaries.iter().map(move |it| (operand, it)));
    let part = |feature: usize| {
        let operand = features.locate(feature).0;
        let is_merged = merged[operand].is_some() && is_plain_area(features.get(feature));
        (!is_merged).then_some((operand as u32, options.rule))
    };
    let start = if merged_parts().next().is_some() { 0.6 } else { 0.0 };
    engine.arrange_with(
        features,
        part,
        &boundaries.collect::<Vec<_>>(),
        &context.part(start..0.9),
    )?;
    let piece = engine.finish_boolean(operation, features, options, &context.part(0.9..1.0))?;
    let invalid =
        merged_parts().flat_map(|it| &it.1.invalid).copied().chain(engine.faulty_features());
    Ok(Outcome { pieces: vec![piece], invalid: features.by_operand(invalid) })
}
