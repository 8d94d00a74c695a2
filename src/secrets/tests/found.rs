//! What the general rules must find, and how much of it they hide.

use fastrand::Rng;

use super::{everything, fill, rules_in, scanner};
use crate::secrets::REDACTED;

pub(super) const SECRETS: &[(&str, &[&str])] = &[
    ("github-token", &[r"Push with «ghp\_{alnum:36}»."]),
    ("prefixed-token", &["Deploy with «zq_{hex:32}»."]),
    (
        "private-key",
        &[
            "Key:\n\n«private key»\n",
            "{\"pem\": \"«escaped private key»\"}",
            "client-key-data: «encoded private key»",
            "{\"kty\": \"OKP\", \"crv\": \"Ed25519\", \"d\": \"«{alnum:43}»\"}",
        ],
    ),
    ("jwt", &["Paste «jwt» into the debugger.", "带上«jwt»即可"]),
    (
        "url-password",
        &[
            "amqp://svc:«password»@mq.corp.net:5672/",
            "rediss://:«plain password»@cache/1",
            "https://«{alnum:32}»@git.corp.net/a.git",
            "hysteria2://«plain password»@edge.corp.net:443",
            "app:«plain password»@tcp(db:3306)/shop",
        ],
    ),
    ("zapier-webhook", &["https://hooks.zapier.com/hooks/catch/5830417/«(q7|z4)(xk|vj){digit:1}(wq|kz)»/ is live"]),
    ("webhook-url", &["Post to https://chat.corp.net/hooks/«{lower:26}».", "https://hook.eu.corp.net/«{alnum:32}»"]),
    (
        "auth-header",
        &[
            "{\"Authorization\": \"Bearer «{hex:32}»\"}",
            "Authorization: SSWS «{alnum:40}»",
            "-H 'Authorization: Basic «basic»'",
            "Set-Cookie: lang=en; app_session=«{alnum:32}»; HttpOnly",
        ],
    ),
    (
        "command-password",
        &[
            "curl -s \\\n  --user 'ops:«password»' https://a.corp.net",
            "mysqldump -uroot -p«plain password» shop",
            "mongosh -u ops -p «password» --quiet",
            "echo '«password»' | sudo -S reboot",
            "ALTER USER ops IDENTIFIED BY '«password»';",
            "create user ops identified by '«password»';",
            "htpasswd -b users ops «password»",
            "smbclient //nas/share -U ops%«plain password»",
            "sqlplus ops/«plain password»@orcl",
            "jdbc:oracle:thin:ops/«plain password»@db:1521/orcl",
            "ConvertTo-SecureString '«password»' -AsPlainText",
            "influx query -t «{alnum:60}» 'buckets()'",
            r"net use S: \\files\scans /user:ops «password»",
            "security create-keychain -p «plain password» ci.keychain",
            "db:5432:shop:ops:«plain password»",
        ],
    ),
    (
        "password",
        &[
            "The root password on the NAS is «plain password»",
            "I rotated the password. The new one is «plain password».",
            "When it asks for a password, type `«plain password»`.",
            "Use «plain password» as the password.",
            "Temporary password (change it soon): «password»",
            "Wi-Fi password — «password»",
            "Password:\n\n```\n«password»\n```",
            "The PIN is «(48|73)0(52|91)7».",
            "Server=db;User Id=sa;Password=«password»;Encrypt=true",
            "<password>«password»</password>",
            "- name: DB_PASSWORD\n  value: «password»",
            "define('DB_PASSWORD', '«password»');",
            "wget --password=«password» ftp://nas",
            "The password for the key file is «plain password».",
            "It asks for a password; it's «plain password».",
            "Our password, «plain password», is too old.",
            "Type «password» at the password prompt.",
            "The password for the second replica is\n«password» until May.",
            "The passcode for the tablet is «(48|73)0(52|91)7{digit:2}».",
            "The relay's app password is «(qzvk|xjwq) (bkzt|vqxd) (jjfw|zqpk) (wkxv|fzqj)» until June.",
            "MAIL_PASS='«(qzvk|xjwq) (bkzt|vqxd) (jjfw|zqpk) (wkxv|fzqj)»'",
            "<strong>Password</strong>: «plain password»",
            "Kiosk p/w: «password»",
            "USER: ops PASS: «password»",
            "The new pass for the wiki is «password».",
            "Passphrase of the archive: «(tundra|quartz)-(walnut|pepper)-(harbour|violet)»",
            "run --pw ${WIKI_PASSWORD:-«password»}",
            "Each seeded user has a password of «plain password».",
            "The kiosks have one password, «plain password».",
            "PASSWORD_WIKI=«password»",
            "SMTPPASS=«password»",
            "let password: &str = \"«password»\";",
            "<td>Password</td><td>«password»</td>",
            "密码和以前一样，都是«plain password»。",
            "root密码«plain password»",
            "密码（测试环境）：«password»，勿外传",
            "密码已经换了，新的是«plain password»。",
            "用「«password»」作为密码",
            "| 数据库密码 | «password» |",
        ],
    ),
    (
        "login-pair",
        &[
            "Jenkins (admin:«plain password») listens on 8080.",
            "Log in as ops with «password».",
            "The dump is encrypted with «Tundra#70{digit:2}».",
            "GRAPH_AUTH=neo/«plain password»",
            "登录时输入«password»即可",
            "Login `qa@corp.net` | `«plain password»`",
            "The queue's console takes mqadmin / «plain password»",
            "Sign in as ops with «(tundra|quartz)_(walnut|pepper)(47|92)».",
            "Account: ops, «Tundra70{digit:2}kq»",
            "Call `imap.login(\"qa@corp.net\", \"«password»\")` first.",
            "管理员账号：root（«plain password»）",
            "Login - qa@corp.net : «plain password»",
            "SSH: ops / «password»",
            "qa@corp.net / «plain password»",
            "测试账号：tester／«plain password»",
            "用 ops 和 «password» 登录。",
        ],
    ),
    (
        "table-credential",
        &[
            "| Env | Initial password |\n|--|--|\n| dev | unset |\n| qa | **«password»** |",
            "user,password,role\nops,«password»,admin",
            "HOST  USER  PASSWORD\ndb1   ops   «password»",
            "+----+\n| id | password |\n+----+----+\n| 1 | «password» |",
            "Service | API key\n--- | ---\nMaps | «{hex:32}»",
            "| 环境 | 账号/密码 |\n|--|--|\n| 测试 | test/«plain password» |",
        ],
    ),
    (
        "labelled-secret",
        &[
            "The API key that the vendor sent is «{hex:40}».",
            "I made a token for CI, «{alnum:40}», and revoked the old one.",
            "Railway token «{hex:8}-{hex:4}-{hex:4}-{hex:4}-{hex:12}» works.",
            "https://a.corp.net/v1?api_key=«{hex:32}»&page=2",
            "«{hex:32}» is the vendor's API key.",
            "I pasted «{alnum:40}» into the token field.",
            "### Access token\n\n```\n«{alnum:40}»\n```",
            "az keyvault secret set --name MAPS_API_KEY --value «{hex:32}»",
            "The API key is below:\n\n«{hex:32}»",
            "访问令牌见下：\n«{alnum:40}»",
            "Licence key: «7K{upper:3}-M3{upper:3}-{upper:5}-{upper:5}»",
            "https://jobs.corp.net/api/run?code=«{alnum:54}==»",
            "The Solana RPC token is «7{alpha:10}4{alpha:10}9{alpha:10}2{alpha:10}».",
            "ACME_API_KEY=«zq_{hex:32}»",
            "STORE_SECRET=«(qz|vk)7(xj|wq)4(kz|jv)92(qx|zw)»",
            "API_KEY_MAPS=«{hex:32}»",
            "ENCRYPTION_KEY=«{base64:43}=»",
            "高德的Key是«{hex:32}»，有限额",
        ],
    ),
    (
        "prefixed-token",
        &[
            "Swap in «zq_{alnum:40}» later.",
            "换成«acme_live_{alnum:24}»就好",
            "«mo_v2_{hex:64}»",
            "«mq_{base64:43}=»",
            "_«QX.{alnum:44}»_",
        ],
    ),
];

/// Each path, and what redaction leaves of it.
const PATHS: &[(&str, &str)] = &[
    ("see /Users/«name».", "see ~."),
    (r"/Users/«(\u8d75\u654f)»/a", "~/a"),
    ("-I/home/«name»/include", "-I~/include"),
    ("box:/var/home/«name»/a.tgz", "box:~/a.tgz"),
    ("在/home/«name»下面", "在~下面"),
    ("/Users/«(赵敏)»/桌面", "~/桌面"),
    (r"C:\Users\«(Ines Duarte)»\a\b.txt", "~/a/b.txt"),
    (r#""d:\\users\\«name»\\a""#, r#""~/a""#),
    (r#""\/Users\/«name»\/a""#, r#""~\/a""#),
    (r"\\wsl.localhost\Debian\home\«name»\a", "~/a"),
    ("/cluster/home/«name»/a", "~/a"),
    ("/home/«(s|e)(48|73)0(52|91)7»/a", "~/a"),
    (r"C:\Users\«(48|73)0(52|91)»\a", "~/a"),
    ("../../../Users/«name»/Desktop", "../../../~/Desktop"),
    (r"%HOMEDRIVE%\Users\«name»\a", "~/a"),
    ("D:¥Users¥«name»", "~"),
    ("/home/students/«name»/a", "~/a"),
    (r"C:\Benutzer\«name»\a", "~/a"),
    ("/tmp/pytest-of-«name»/a", "/tmp/pytest-of-<user>/a"),
    ("/cygdrive/c/Users/«name»/a", "~/a"),
    ("/Volumes/Data/Users/«name»/a", "~/a"),
    (r"\\nas\Users\«name»\a", r"\\nas/~/a"),
    ("ssh://box/home/«name»/a", "ssh://box/~/a"),
    ("The page is in /Users/«name»/a", "The page is in ~/a"),
    ("@/Users/«name»/a", "@~/a"),
    ("/users/«name»/Library", "~/Library"),
    (r"C:\用户\«name»\a", "~/a"),
    ("file:///c%3A/Users/«name»/a", "~/a"),
    ("?f=%2Fhome%2F«name»%2Fa", "?f=~%2Fa"),
    (r#""failed\n/home/«name»/a""#, r#""failed\n~/a""#),
    (".claude/projects/-home-«(rkovacs)»-shop", ".claude/projects/-home-<user>-shop"),
];

#[test]
fn secrets_are_found_and_exactly_hidden() {
    let mut rng = Rng::with_seed(4);
    let mut wrong = Vec::new();
    for (rule, templates) in SECRETS {
        for template in templates.iter().cycle().take(templates.len() * 8) {
            let (text, value) = fill(template, &mut rng);
            let redacted = String::from_utf8(scanner().redact(text.as_bytes(), &everything()).bytes).unwrap();
            if rules_in(&text) != [*rule] || redacted != text.replace(&value, REDACTED) {
                wrong.push(format!("{text:?} gave {:?}, {redacted:?}", rules_in(&text)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_password_in_a_connection_string_blocks_however_much_it_resembles_a_word() {
    let mut rng = Rng::with_seed(6);
    for ending in ["", "ed", "ing", "ly"].iter().cycle().take(400) {
        let value = (0..11).map(|_| rng.lowercase()).collect::<String>() + ending;
        let text = format!("Data Source=db;User ID=svc;Password={value};");
        assert!(scanner().scan(text.as_bytes()).leaks.iter().any(|leak| leak.blocks()), "{text}");
    }
}

#[test]
fn home_paths_are_found_and_rewritten() {
    let mut rng = Rng::with_seed(5);
    for (template, expected) in PATHS {
        let text = fill(template, &mut rng).0;
        assert_eq!(rules_in(&text), ["home-path"], "{text}");
        assert_eq!(String::from_utf8_lossy(&scanner().redact(text.as_bytes(), &everything()).bytes), *expected);
    }
}
