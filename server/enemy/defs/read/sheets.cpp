#include "server/enemy/defs/read/sheets.hpp"

#include "server/enemy/defs/read/aseprite.hpp"

#include <fmt/format.h>

namespace skerry::enemy::defs {

std::vector<ExportedSheet> add_sheets(const DataFiles& files, Definitions& definitions, Sources& sources,
                                      Findings& findings) {
    std::vector<ExportedSheet> exports;
    for (const DataFile& file : files_in("models/", files, findings)) {
        // This spares every other model from being parsed twice.
        if (file.bytes.find("\"frames\"") == std::string_view::npos) {
            continue;
        }
        const Document document = read_document(file, findings);
        if (document.value && !is_aseprite_export(*document.value)) {
            continue;
        }
        ExportedSheet& exported = exports.emplace_back(ExportedSheet{document.id});
        if (!document.value) {
            continue;
        }
        if (definitions.sheets.size() == world::max_sheets) {
            findings.error(*document.value, fmt::format("there may be at most {} sheets", world::max_sheets));
        } else if (auto read = read_aseprite_export(*document.value, document.id, findings)) {
            exported = {document.id, static_cast<std::uint16_t>(definitions.sheets.size()),
                        std::move(read->rig), reach_of(read->sheet)};
            definitions.sheets.push_back(std::move(read->sheet));
            sources.sheet_images.push_back({.place = document.value->at("meta").at("image").place});
        }
    }
    return exports;
}

Value model_of_export(const Value& file, const std::string& id) {
    const Value from{.kind = ValueKind::text, .text = id, .key = "from", .place = file.place};
    const Value sheet{.kind = ValueKind::object, .key = "sheet", .items = {from}, .place = file.place};
    return {.kind = ValueKind::object, .items = {sheet}, .place = file.place};
}

void list_sheet_keys(Keys& keys, SheetDraft& draft) {
    keys.required("from", draft.from, reference,
                  "The file in `models/` that Aseprite exported, without `.json`.");
    keys.optional("pixels_per_u", draft.use.pixels_per_u, whole(1, world::max_sheet_side),
                  "How many of its pixels span one tile.");
    keys.optional("turning", draft.use.turning, Word<world::Turning>{}, "How it follows the body's facing.");
    keys.optional("faces", draft.use.faces, direction(), "Where the art faces: 0 is right and 90 is down.");
}

void use_sheet(const SheetDraft& draft, const std::vector<ExportedSheet>& exports, RiggedModel& read,
               Findings& findings) {
    const auto index = resolve(draft.from, "exported sheet", exports, &ExportedSheet::id, findings);
    if (!index) {
        return;
    }
    const ExportedSheet& exported = exports[*index];
    if (!exported.sheet) {
        read.sheet_at_fault = true;
        return;
    }
    read.model.sheet = draft.use;
    read.model.sheet->sheet = *exported.sheet;
    if (!within_reach(exported.reach, draft.use, read.model.scale)) {
        findings.error(
            *draft.from,
            fmt::format(
                "a frame reaches {} pixels from its pivot, and may be drawn to at most {} u; "
                "make the art smaller, or raise \"pixels_per_u\" in a model that takes it as its \"sheet\"",
                exported.reach / 2, world::max_frame_reach / one_u));
    }
    std::vector<world::Clip> clips = exported.rig.clips;
    for (const world::Clip& own : read.rig.clips) {
        if (const auto tag = std::ranges::find(clips, own.name, &world::Clip::name); tag != clips.end()) {
            tag->length = own.length;
        } else if (clips.size() < max_clips) {
            clips.push_back(own);
        } else {
            findings.error(*draft.from,
                           fmt::format("with the sheet's tags the rig has more than {} clips", max_clips));
        }
    }
    read.rig.clips = std::move(clips);
    read.rig.written = read.rig.written || exported.rig.written;
    for (const auto& [token, tags] : exported.rig.aliases) {
        std::vector<std::string>& aliases = read.rig.aliases[token];
        aliases.insert(aliases.end(), tags.begin(), tags.end());
    }
}

} // namespace skerry::enemy::defs
