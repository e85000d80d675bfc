BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('f1c959f0c58d492a8cc7ee2fcb5836cc','small',NULL,'');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('dbc1cfde94ff4d09a0c61781d053a277','test-double','80effe149fff4bb3a3f924e89797bf36','GradeCell');
INSERT INTO "base_cell" VALUES('e9f7e50a916c43caa6e08f1a405c0bd5','test-triple','80effe149fff4bb3a3f924e89797bf36','GradeCell');
INSERT INTO "base_cell" VALUES('99d0de4532ca4b1db598d54b07c4838a','test-quadruple','80effe149fff4bb3a3f924e89797bf36','GradeCell');
INSERT INTO "base_cell" VALUES('1cff69cab80a41b5b65ee6c1bdc0e5a7','why','80effe149fff4bb3a3f924e89797bf36','GradeCell');
INSERT INTO "base_cell" VALUES('151ec42e30f14e8893f6d5624d595e41','double','80effe149fff4bb3a3f924e89797bf36','SolutionCell');
INSERT INTO "base_cell" VALUES('b559c16b16e740379f778ed33a249b21','triple','80effe149fff4bb3a3f924e89797bf36','SolutionCell');
INSERT INTO "base_cell" VALUES('b84db74c64cb41909dc12656747157bf','quadruple','80effe149fff4bb3a3f924e89797bf36','SolutionCell');
INSERT INTO "base_cell" VALUES('943f6f42e6fd4dd89469368634ab50d9','why','80effe149fff4bb3a3f924e89797bf36','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('c7f97bf9e65c488aa8b829a1a56a624e','3909aa32fd364eb7a8050f2e44e513a8','151ec42e30f14e8893f6d5624d595e41',NULL,NULL);
INSERT INTO "comment" VALUES('d7137826207544ecb40bf6d0ad97d5f1','3909aa32fd364eb7a8050f2e44e513a8','b559c16b16e740379f778ed33a249b21',NULL,NULL);
INSERT INTO "comment" VALUES('bfa3449a4fd644e9835896e9968a3143','3909aa32fd364eb7a8050f2e44e513a8','b84db74c64cb41909dc12656747157bf',NULL,NULL);
INSERT INTO "comment" VALUES('9871cad30a7a4446a195dd52f67fa9ff','3909aa32fd364eb7a8050f2e44e513a8','943f6f42e6fd4dd89469368634ab50d9',NULL,'Well argued.');
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('beae5df75bcf4909bdc57d24a31abed9','3909aa32fd364eb7a8050f2e44e513a8','dbc1cfde94ff4d09a0c61781d053a277',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5d9e305e7505486f8027bf5b0c7f3855','3909aa32fd364eb7a8050f2e44e513a8','e9f7e50a916c43caa6e08f1a405c0bd5',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('21f9bfe5c6e14af0a6e6aac4ee7d8ef0','3909aa32fd364eb7a8050f2e44e513a8','99d0de4532ca4b1db598d54b07c4838a',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6d61917e8c244ba1beb47499bb0e661e','3909aa32fd364eb7a8050f2e44e513a8','1cff69cab80a41b5b65ee6c1bdc0e5a7',NULL,7.5,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('dbc1cfde94ff4d09a0c61781d053a277',1.0,'code');
INSERT INTO "grade_cells" VALUES('e9f7e50a916c43caa6e08f1a405c0bd5',2.0,'code');
INSERT INTO "grade_cells" VALUES('99d0de4532ca4b1db598d54b07c4838a',4.0,'code');
INSERT INTO "grade_cells" VALUES('1cff69cab80a41b5b65ee6c1bdc0e5a7',10.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('80effe149fff4bb3a3f924e89797bf36','small','f1c959f0c58d492a8cc7ee2fcb5836cc','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('151ec42e30f14e8893f6d5624d595e41');
INSERT INTO "solution_cells" VALUES('b559c16b16e740379f778ed33a249b21');
INSERT INTO "solution_cells" VALUES('b84db74c64cb41909dc12656747157bf');
INSERT INTO "solution_cells" VALUES('943f6f42e6fd4dd89469368634ab50d9');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('852de823411c4076b1297f714c389213','double','code',0,'def double(x):
    # YOUR CODE HERE
    raise NotImplementedError()','c057dcaa0110547c0d8860f1f6bbe486','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('784a749841724262a2228a26c78725eb','test-double','code',1,'### BEGIN HIDDEN TESTS
assert double(1234) == 2468, ''Try again.''
### END HIDDEN TESTS','10e27117592e6568ae5082d05fd3e58b','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('541e0c54a3754d44a483942ca578b2cb','triple','code',0,'def triple(x):
    # YOUR CODE HERE
    raise NotImplementedError()','770c1311ce9f5ca8203c4fe10c5bb1cf','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('01da635e0fdd4c2489671d792dacc57f','test-triple','code',1,'### BEGIN HIDDEN TESTS
assert triple(1234) == 3702, ''Try again.''
### END HIDDEN TESTS','824af0fa7d0537d961c0e2b8e552afb1','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('07418db4a63f4bbd91c9d3bd193aa0bc','quadruple','code',0,'def quadruple(x):
    # YOUR CODE HERE
    raise NotImplementedError()','889268a055ff4515625143b07a398d00','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('126d9c2f89b740eaadab1955f75b77f9','test-quadruple','code',1,'### BEGIN HIDDEN TESTS
assert quadruple(1234) == 4936, ''Try again.''
### END HIDDEN TESTS','87c40da3fee640ba81e368cc1b91e03d','80effe149fff4bb3a3f924e89797bf36');
INSERT INTO "source_cell" VALUES('8832c62d7545438cb45447cae71c317b','why','markdown',0,'YOUR ANSWER HERE','c00a5122df0623dc6e85ae673429ff50','80effe149fff4bb3a3f924e89797bf36');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('007',NULL,'Ann',NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('6c847d0e1d3b44a3b2af169756486964','f1c959f0c58d492a8cc7ee2fcb5836cc','007',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('3909aa32fd364eb7a8050f2e44e513a8','6c847d0e1d3b44a3b2af169756486964','80effe149fff4bb3a3f924e89797bf36',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
COMMIT;
