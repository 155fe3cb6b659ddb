#pragma once

#include "server/enemy/defs/read/readers.hpp"

// How a model comes by a sprite sheet: its file is an export of Aseprite's, or it names one.

namespace skerry::enemy::defs {

/// A file among the models that Aseprite exported.
struct ExportedSheet {
    std::string id;
    std::optional<std::uint16_t> sheet; ///< Among the definitions' sheets; absent if the file has errors.
    Rig rig;
    std::int32_t reach = 0;
};

/// Reads every export, before any model, so that a model may name any of them.
std::vector<ExportedSheet> add_sheets(const DataFiles& files, Definitions& definitions, Sources& sources,
                                      Findings& findings);

/// The model file that an export stands for, which says only that it is its own sheet.
Value model_of_export(const Value& file, const std::string& id);

struct SheetDraft {
    const Value* from = nullptr;
    world::SheetUse use;
};

void list_sheet_keys(Keys& keys, SheetDraft& draft);

/// Gives the model its sheet, and puts the sheet's clips before the rig's own.
void use_sheet(const SheetDraft& draft, const std::vector<ExportedSheet>& exports, RiggedModel& read,
               Findings& findings);

} // namespace skerry::enemy::defs
