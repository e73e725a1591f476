<?php
/**
 * Plugin Name: splogsieve
 * Description: Sends the Akismet plugin's calls to your own splogsieve Worker, holds doubtful comments, and checks posts.
 * License: MIT
 *
 * Copy this file into wp-content/mu-plugins/, and define SPLOGSIEVE_URL in wp-config.php.
 */

defined( 'ABSPATH' ) || exit;

final class Splogsieve {
	const HELD        = '_splogsieve_held';
	const RELEASED    = '_splogsieve_released';
	const RETRY_AFTER = 20 * MINUTE_IN_SECONDS;

	/** Whether the comment checked last is for a moderator to decide. */
	private static $holds_comment = false;
	/** What checks said of the posts being saved, by a hash of the text; 'none' when the Worker did not answer. */
	private static $post_verdicts = array();

	public static function start() {
		add_filter( 'pre_http_request', array( __CLASS__, 'redirect' ), 10, 3 );
		add_filter( 'pre_option_comment_moderation', fn( $value ) => self::$holds_comment ? '1' : $value );
		add_filter( 'rest_pre_insert_comment', array( __CLASS__, 'hold_rest_comment' ), 20 );
		add_filter( 'wp_insert_post_data', array( __CLASS__, 'check_post' ), 99, 2 );
		add_action( 'wp_insert_post', array( __CLASS__, 'after_save' ), 1, 2 );
		add_action( 'admin_notices', array( __CLASS__, 'show_refusal' ) );
		add_filter( 'display_post_states', array( __CLASS__, 'show_held' ), 10, 2 );
		add_action( 'splogsieve_recheck_post', array( __CLASS__, 'recheck_post' ) );
		add_action( 'splogsieve_resend', array( __CLASS__, 'submit' ), 10, 2 );
	}

	/** Always to the configured address, so Akismet's fallback to plain HTTP goes nowhere else. */
	private static function call( $name, array $fields ) {
		$key = $fields['key'] ?? $fields['api_key'] ?? ( class_exists( 'Akismet' ) ? Akismet::get_api_key() : '' );
		$response = wp_remote_post(
			rtrim( SPLOGSIEVE_URL, '/' ) . "/1.1/$name",
			array( 'body' => array( 'api_key' => $key ) + $fields, 'timeout' => 5, 'redirection' => 0 )
		);
		if ( 'comment-check' === $name && ! is_wp_error( $response ) ) {
			update_option( 'splogsieve_key_refused', (int) ( 'invalid' === $response['body'] ) );
		}
		return $response;
	}

	/** The verdict to act on, or null if there is none. */
	private static function verdict( $response ) {
		if ( wp_remote_retrieve_header( $response, 'x-splogsieve-observe-only' ) ) {
			return 'allow';
		}
		return wp_remote_retrieve_header( $response, 'x-splogsieve-verdict' ) ?: null;
	}

	public static function redirect( $answer, $args, $url ) {
		if ( ! preg_match( '#^https?://(?:(\w+)\.)?rest\.akismet\.com/1\.\d/([\w-]+)#', $url, $match ) ) {
			return $answer;
		}
		list( , $key, $name ) = $match;
		// parse_str would drop the fields past max_input_vars, and a commenter can add any number.
		$fields = is_array( $args['body'] ?? null ) ? $args['body'] : array();
		foreach ( is_string( $args['body'] ?? null ) ? explode( '&', $args['body'] ) : array() as $pair ) {
			list( $field, $value ) = array_map( 'urldecode', explode( '=', $pair, 2 ) ) + array( 1 => '' );
			if ( preg_match( '/^(?:(?:api_)?key|blog(?:_charset)?|permalink|user_role|is_test|akismet_pre_check|comment_(?:type|content|author(?:_url|_email)?|date_gmt))$/', $field ) ) {
				$fields[ $field ] = $value;
			}
		}
		$fields += $key ? array( 'api_key' => $key ) : array();
		if ( 0 === strpos( $name, 'submit-' ) ) {
			return self::submit( $name, $fields );
		}
		$response = self::call( $name, $fields );
		if ( 'comment-check' === $name ) {
			self::$holds_comment = 'review' === self::verdict( $response );
			if ( self::$holds_comment ) {
				$response['body'] = 'false';
			}
		}
		return $response;
	}

	/** Akismet sends feedback once. This keeps trying, and so reports success. */
	public static function submit( $name, $fields ) {
		$response = self::call( $name, $fields );
		$status   = (int) wp_remote_retrieve_response_code( $response );
		if ( 0 !== $status && 429 !== $status && $status < 500 ) {
			return $response;
		}
		wp_schedule_single_event( time() + self::RETRY_AFTER, 'splogsieve_resend', array( $name, $fields ) );
		return array( 'headers' => array(), 'body' => '', 'response' => array( 'code' => 202, 'message' => 'Accepted' ), 'cookies' => array() );
	}

	/** The REST API settles a comment's approval before Akismet sees it. */
	public static function hold_rest_comment( $comment ) {
		if ( self::$holds_comment && is_array( $comment ) && 1 === (int) ( $comment['comment_approved'] ?? 0 ) ) {
			$comment['comment_approved'] = 0;
		}
		return $comment;
	}

	private static function post_fields( array $post ) {
		return array(
			'blog'            => get_option( 'home' ),
			'blog_charset'    => get_option( 'blog_charset' ),
			'comment_type'    => 'blog-post',
			'post_title'      => $post['post_title'],
			'comment_content' => trim( $post['post_excerpt'] . "\n" . $post['post_content'] ),
			'comment_author'  => get_the_author_meta( 'display_name', $post['post_author'] ),
		);
	}

	private static function text_hash( array $post ) {
		return md5( $post['post_title'] . $post['post_excerpt'] . $post['post_content'] );
	}

	private static function is_public( array $post ) {
		return in_array( $post['post_status'], array( 'publish', 'future' ), true )
			&& '' === $post['post_password']
			// A synced pattern has no page of its own, but shows in every post that uses it.
			&& ( is_post_type_viewable( $post['post_type'] ) || 'wp_block' === $post['post_type'] );
	}

	/** The mark is the hash of the text that was held, so a rewritten post is no longer that one. */
	private static function is_held( array $post ) {
		return get_post_meta( $post['ID'], self::HELD, true ) === self::text_hash( $post );
	}

	/** On a network, a blog's own administrator may be the splogger. */
	private static function is_host() {
		return current_user_can( is_multisite() ? 'manage_network' : 'manage_options' );
	}

	public static function check_post( $data, $given ) {
		$post = wp_unslash( $data );
		if ( ! self::is_public( $post ) ) {
			return $data;
		}
		$fields = self::post_fields( $post );
		$old    = empty( $given['ID'] ) ? null : get_post( $given['ID'], ARRAY_A );
		$same   = $old && self::post_fields( $old ) === $fields;
		if ( $same && self::is_public( $old ) ) {
			return $data;
		}
		// The host may release a held post, and go on editing it.
		if ( $old && self::is_host() && get_post_meta( $old['ID'], self::RELEASED, true ) ) {
			return $data;
		}
		if ( $same && self::is_host() && self::is_held( $old ) ) {
			update_post_meta( $old['ID'], self::RELEASED, 1 );
			self::submit( 'submit-ham', $fields );
			return $data;
		}
		$verdict = self::verdict( self::call( 'comment-check', $fields ) ) ?? 'none';
		self::$post_verdicts[ self::text_hash( $post ) ] = $verdict;
		return 'spam' === $verdict ? array( 'post_status' => 'pending' ) + $data : $data;
	}

	/** With the Worker down a post is published, since most writers are real, and checked later. */
	public static function after_save( $id, $post ) {
		$verdict = self::$post_verdicts[ self::text_hash( (array) $post ) ] ?? null;
		if ( 'spam' === $verdict && 'pending' === $post->post_status ) {
			update_post_meta( $id, self::HELD, self::text_hash( (array) $post ) );
		} elseif ( self::is_public( (array) $post ) ) {
			delete_post_meta( $id, self::HELD );
			if ( 'none' === $verdict ) {
				wp_schedule_single_event( time() + self::RETRY_AFTER, 'splogsieve_recheck_post', array( $id ) );
			}
		}
	}

	public static function recheck_post( $id ) {
		$post = get_post( $id, ARRAY_A );
		if ( ! $post || ! self::is_public( $post ) ) {
			return;
		}
		$verdict = self::verdict( self::call( 'comment-check', self::post_fields( $post ) ) );
		if ( null === $verdict ) {
			wp_schedule_single_event( time() + self::RETRY_AFTER, 'splogsieve_recheck_post', array( $id ) );
		} elseif ( 'spam' === $verdict ) {
			// Cron has no user, so saving would otherwise strip the author's markup.
			kses_remove_filters();
			wp_update_post( array( 'ID' => $id, 'post_status' => 'pending' ) );
			kses_init();
			update_post_meta( $id, self::HELD, self::text_hash( $post ) );
		}
	}

	public static function show_refusal() {
		if ( get_option( 'splogsieve_key_refused' ) && self::is_host() ) {
			echo '<div class="notice notice-error"><p>The splogsieve Worker refuses the Akismet key, so comments wait and posts go unchecked. Enter the current key.</p></div>';
		}
	}

	public static function show_held( $states, $post ) {
		return self::is_held( (array) $post ) ? $states + array( 'splogsieve' => 'Held as spam' ) : $states;
	}
}

if ( defined( 'SPLOGSIEVE_URL' ) ) {
	Splogsieve::start();
}
