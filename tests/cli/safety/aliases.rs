//! A table of aliases is read by its heading, or refused with the reason.

use super::Scene;

const GAME: &str = "(;SZ[9]PB[Ada Lane]PW[ben];B[cc])";
const EDIT: &str = "kifu edit a.sgf --aliases names.csv --in-place";

#[test]
fn a_table_is_read_by_its_heading() {
    for table in [
        "name,alias 1,alias 2\nAda Lane,ada l.,al\n\"Ito, Ben\",,ben\nCho Min,,\n",
        "handle,name,rank\nben,\"Ito, Ben\",3d\n",
        "Exported;2024\n\nRank;Real name;KGS handle\n3d;Ito, Ben;ben\n# the end\n",
        "# old, new\r\nalias,name\r\nben,\"Ito,\u{a0}Ben\"\r\n",
        "alias\tname\rben\tIto, Ben\r",
        "name,new_name\nben,\"Ito, Ben\"\n",
        "Name,Aliases\n\"Ito, Ben\",b;i,ben\n",
        "ben, \"Ito, Ben\"\n",
    ] {
        let scene = Scene::of(&[("a.sgf", GAME), ("names.csv", table)]);
        scene.succeeds(EDIT);
        assert_eq!(scene.read("a.sgf"), GAME.replace("ben", "Ito, Ben"), "{table}");
    }
}

#[test]
fn a_table_that_does_not_show_which_name_to_write_is_refused() {
    for (table, why) in [
        ("name,KGS\nBen Ito,ben\n", "line 1 is a heading that does not show"),
        ("alias,first name,last name\nben,Ben,Ito\n", "line 1 is a heading that does not show"),
        ("ben,Ben Ito,3d\n", "line 1 ends in `3d`, which is no name"),
        ("alias,name\nben,Ito, Ben\n", "line 2 has more cells than the heading"),
        ("alias,name\nben,\"Ben Ito\nal,Ada Lane\n", "line 2 has a quotation mark left open"),
        ("alias,name,rank\nben,,3d\n", "line 2 needs an alias and the name"),
    ] {
        Scene::of(&[("a.sgf", GAME), ("names.csv", table)]).refuses(EDIT, why);
    }
}
