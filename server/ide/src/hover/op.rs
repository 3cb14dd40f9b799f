use analysis::symbols::foreign_dialect;
use analysis::{Contents, OpFacts, Place};
use dialects::{Catalogue, Dialect, Field, Multiplicity, Op, features};
use syntax::NodeId;

use super::Hover;
use super::markdown::{Page, code, inert, plain};

const HOW_TO_ADD: &str = "For its docs, list its `.td` files under `[dialects]` in `mlir-analyzer.toml`.";
const MAX_VALUES_SHOWN: usize = 8;
const MAX_KEYWORDS_SHOWN: usize = 16;

pub fn hover(document: &Contents, place: Place, node: NodeId) -> Option<Hover<'_>> {
    let (tree, range) = (document.tree(place.item), document.range(place));
    let Some(op) = document.op(tree, node) else {
        let mut page = Page::default();
        page.title(&tree.op_name(node)?, "");
        let name = foreign_dialect(tree, node)?;
        page.paragraph(match document.catalogue().dialect(name) {
            Some(_) => format!("The project's dialect {} has no definition of this op.", code(name)),
            None => format!("An op of the dialect {}, which is not part of MLIR 22. {HOW_TO_ADD}", code(name)),
        });
        return Some(Hover::ready(range, page));
    };
    Some(Hover {
        range,
        probe: document.probe(place.item, node),
        write: Box::new(|facts| page(document.catalogue(), op, facts)),
    })
}

pub fn page(catalogue: &Catalogue, op: &Op, facts: Option<OpFacts>) -> Page {
    let (note, dialect) = (dialects::note(&op.name), catalogue.dialect_of(op));
    let mut page = Page::default();
    page.title(&op.name, &op.summary);
    page.paragraph(features::of_op(&op.name).map(|needed| format!("Needs {}.", needed.chips())).unwrap_or_default());
    let (operands, results) = facts.as_ref().map_or((&[][..], &[][..]), |facts| (&facts.operands, &facts.results));
    let segments = facts.as_ref().and_then(|facts| facts.operand_segments.as_deref());
    page.list("Operands", describe_fields(dialect, &op.operands, operands, segments));
    page.list("Results", describe_fields(dialect, &op.results, results, None));
    page.list("Attributes", describe_fields(dialect, &op.attributes, &[], None));
    page.list("Regions", op.regions.iter().filter(|name| !name.is_empty()).map(|name| code(name)));
    if op.description.is_empty() {
        page.list("Constraints", op.constraints.iter().map(|constraint| plain(constraint)));
    }
    if !op.format.is_empty() {
        page.block("Syntax", "text", &format!("{} {}", op.name, op.format));
    }
    page.block("Generic form", "mlir", facts.as_ref().map_or("", |facts| facts.generic_form.trim()));
    page.manual(if op.description.is_empty() { note.as_deref().unwrap_or("") } else { &op.description });
    page
}

/// How many of `count` values belong to each field, where that can be told.
pub fn group_sizes(fields: &[Field], count: usize, segments: Option<&[usize]>) -> Option<Vec<usize>> {
    let fixed = fields.iter().filter(|field| field.multiplicity == Multiplicity::One).count();
    let each = count.checked_sub(fixed)?.checked_div(fields.len() - fixed).unwrap_or(0);
    let even = || fields.iter().map(|field| if field.multiplicity == Multiplicity::One { 1 } else { each }).collect();
    let sizes: Vec<_> = segments.map_or_else(even, <[usize]>::to_vec);
    (sizes.len() == fields.len() && sizes.iter().sum::<usize>() == count).then_some(sizes)
}

fn describe_fields<'a>(
    dialect: Option<&'a Dialect>,
    fields: &'a [Field],
    mut values: &'a [(String, String)],
    segments: Option<&[usize]>,
) -> impl Iterator<Item = String> + use<'a> {
    let sizes = group_sizes(fields, values.len(), segments);
    fields.iter().enumerate().map(move |(number, field)| {
        let own = values.split_off(..sizes.as_ref().map_or(0, |sizes| sizes[number])).unwrap_or_default();
        let written = own
            .iter()
            .filter(|(name, _)| !name.is_empty())
            .map(|(name, type_text)| code(&format!("{name} : {type_text}")));
        let mut written: Vec<_> = written.take(MAX_VALUES_SHOWN).collect();
        written.extend((own.len() > MAX_VALUES_SHOWN).then(|| "…".into()));
        let name = if field.name.is_empty() { format!("#{number}") } else { field.name.clone() };
        let equals = if written.is_empty() { "" } else { " = " };
        format!("{}{equals}{}: {}", code(&name), written.join(", "), describe_field(dialect, field))
    })
}

/// What a field takes, in words.
pub fn describe_field(dialect: Option<&Dialect>, field: &Field) -> String {
    let mut text = plain(field.constraint.trim_end_matches('.'));
    if let Some(found) = dialect.and_then(|dialect| dialect.enum_of(field)) {
        text += &format!(" ({})", keywords(found));
    }
    text += match field.multiplicity {
        Multiplicity::One => "",
        Multiplicity::Optional => ", optional",
        Multiplicity::Variadic => ", any number",
    };
    if !field.description.is_empty() {
        text += &format!(". {}", plain(&field.description));
    }
    inert(text)
}

pub fn keywords(found: &dialects::Enum) -> String {
    let mut shown: Vec<_> = found.cases.iter().take(MAX_KEYWORDS_SHOWN).map(|case| code(&case.keyword)).collect();
    shown.extend((found.cases.len() > MAX_KEYWORDS_SHOWN).then(|| "…".into()));
    shown.join(", ")
}
