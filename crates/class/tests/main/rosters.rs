use faultline_api::Student;
use faultline_class::roster::read;

fn student(name: &str, email: &str) -> Student {
    Student { name: name.into(), email: email.into(), ..Student::default() }
}

#[test]
fn a_list_reads_the_same_however_a_spreadsheet_saved_it() {
    let lists = [
        "Name,Email\nStudent Å,a@example.org\n",
        "\u{feff}sep=;\r\nFIRST NAME;Surname;E-mail;\r\nStudent;Å;a@example.org;\r\n;;;\r\n",
        "Autumn term\r\r\" Full name \"\tEmail address\r Student Å \ta@example.org",
        "First name,Name,Email\nStudent,Å,a@example.org\n",
    ];
    for list in lists {
        assert_eq!(read(list), Ok(vec![student("Student Å", "a@example.org")]), "{list}");
    }
}

#[test]
fn each_course_system_keeps_its_numbers() {
    let moodle =
        read("Identifier,\"Full name\",\"Email address\",Grade\n\"Participant 71\",\"Student A\",a@example.org,");
    assert_eq!(moodle, Ok(vec![Student { moodle_id: "71".into(), ..student("Student A", "a@example.org") }]));
    let canvas = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\n    Points Possible,,,,,10\n\
        \"A, Student\",88,007,sa,One,\n\"Student, Test\",99,,x,One,";
    let [id, login, section, canvas_id] = ["007", "sa", "One", "88"].map(String::from);
    assert_eq!(read(canvas), Ok(vec![Student { id, login, section, canvas_id, ..student("A, Student", "") }]));
    let classroom = read("\"identifier\",\"github_username\",\"github_id\",\"name\"\n\"s1\",\"s-a\",\"5\",\"\"");
    assert_eq!(classroom, Ok(vec![Student { id: "s1".into(), login: "s-a".into(), ..student("s1", "") }]));
}

#[test]
fn a_list_that_is_unclear_is_refused_with_its_line() {
    let lists = [
        ("Student A,a@example.org", "no heading"),
        ("Name,Email\n", "no students"),
        ("Name,Email\n\nA, Student,a@example.org", "Line 3 of the class list has more cells"),
        ("Name,Email\nA,a@example.org\nTotal,1", "Line 3 of the class list has no email"),
        ("Name,Email\n\"A,a@example.org\nB,b@example.org", "Line 2 of the class list opens a quote"),
        ("Name\nA\nB\nA", "Lines 2 and 4"),
    ];
    for (list, cause) in lists {
        assert!(read(list).unwrap_err().contains(cause), "{list}: {:?}", read(list));
    }
}

#[test]
fn moodles_worksheet_says_what_full_marks_are() {
    let mut key = faultline_class::Key::read("f.c", "int f() { return 0; }", "").unwrap();
    assert_eq!(key.full_grade(), 1.0);
    key.students = read("Identifier;Full name;Maximum Grade\nParticipant 7;Student A;12,50").unwrap();
    assert_eq!(key.full_grade(), 12.5);
}
