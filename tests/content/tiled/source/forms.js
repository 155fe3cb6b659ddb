// An extension for Tiled, whose command line cannot choose a map's form. Exporting as "forms" writes one file for each.

function moveBy(parent, dx, dy) {
    for (let i = 0; i < parent.layerCount; ++i) {
        const layer = parent.layerAt(i);
        if (layer.isGroupLayer) {
            moveBy(layer, dx, dy);
        } else if (layer.isObjectLayer) {
            layer.objects.forEach(object => { object.x += 32 * dx; object.y += 32 * dy; });
        } else {
            const edit = layer.edit();
            for (let y = 0; y < layer.height; ++y) {
                for (let x = 0; x < layer.width; ++x) {
                    edit.setTile(x + dx, y + dy, layer.tileAt(x, y), layer.flagsAt(x, y));
                    edit.setTile(x, y, null);
                }
            }
            edit.apply();
        }
    }
}

tiled.registerMapFormat("forms", {
    name: "Each form of a JSON map",
    extension: "forms",
    write(_, file) {
        const folder = FileInfo.path(file);
        const map = tiled.mapFormat("tmx").read(folder + "/cove.tmx");
        const save = (name, format) => {
            map.layerDataFormat = format;
            tiled.mapFormat("json").write(map, `${folder}/${name}.tmj`);
        };
        save("csv", TileMap.CSV);
        save("base64", TileMap.Base64);
        save("zlib", TileMap.Base64Zlib);
        save("gzip", TileMap.Base64Gzip);
        save("zstd", TileMap.Base64Zstandard);
        map.infinite = true;
        moveBy(map, -20, -19);
        save("infinite", TileMap.Base64Zlib);
    },
});
